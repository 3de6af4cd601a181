"""Showing an agent what a published vision model made of each place, without telling it the place's id."""

import math
import random
import re
from collections.abc import Mapping
from dataclasses import replace

from askway.core import InputError, Label
from askway.formats import ScenePrediction
from askway.worlds._site import Site

_RESPELT = {"entry-way": "entryway", "other-room": "other room", "recroom": "game room", "outdoor": "outdoor area"}
_RUN_TOGETHER = re.compile(r"^(dining|family|laundry|living|meeting|utility)(room|booth)$")


def with_predictions(site: Site, scan: str, predictions: Mapping[str, ScenePrediction]) -> Site:
    """The site with the predicted room in each of the navigator's sights, and the objects as labels without keys."""
    if missing := [name for name in site.names if f"{scan}_{name}" not in predictions]:
        raise InputError(
            f"The predictions lack {len(missing)} of the {len(site.names)} viewpoints of house {scan}, such as "
            f"{missing[0]}. Check --set perceived=DIR."
        )
    sights = []
    for name, sight in zip(site.names, site.navigator_sights, strict=True):
        predicted = predictions[f"{scan}_{name}"]
        # The predictions have no direction, and one bearing for all places would be a compass.
        bearing_rad = random.Random(name).uniform(-math.pi, math.pi)
        labels = tuple(Label(each, bearing_rad) for each in predicted.objects)
        sights.append(replace(sight, room=_plain_room(predicted.room), labels=sight.labels + labels))
    return replace(site, navigator_sights=tuple(sights))


def _plain_room(name: str) -> str:
    return _RESPELT.get(name.lower()) or _RUN_TOGETHER.sub(r"\1 \2", name.lower())
