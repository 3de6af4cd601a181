"""The options that several commands share, and the settings that --set and --weights make."""

from pathlib import Path
from typing import Annotated

from typer import Option

import askway

Pairs = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="A setting from `askway list`. May be repeated.")
]
ModelPairs = Annotated[
    list[str] | None, Option("--set", metavar="model.KEY=VALUE", help="A setting of the model. May be repeated.")
]
Weights = Annotated[Path | None, Option(metavar="PATH", help="Weights, for an agent that takes them.")]
Data = Annotated[Path | None, Option(metavar="DIR", help="The folder under which the houses' files lie.")]
Split = Annotated[str | None, Option(metavar="NAME", help="One split of a file that has several.")]
VisionModel = Annotated[str | None, Option(metavar="SPEC", help="The model that is shown images. By default, --model.")]
BaseUrl = Annotated[
    str | None, Option(metavar="URL", help="The server of an openai/ model. Its key is $OPENAI_API_KEY.")
]
VisionBaseUrl = Annotated[
    str | None, Option(metavar="URL", help="The vision model's own server. Its key is $ASKWAY_VISION_API_KEY.")
]
MaxCost = Annotated[
    float | None, Option(metavar="USD", help="Stop before spending more. Needs the prices: see docs/models.md.")
]
Seed = Annotated[int, Option(metavar="K", help="The source of all randomness.")]
Workers = Annotated[int, Option(metavar="N", help="How many processes play. It changes no result.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="A Dask scheduler, or its .json file. Its workers play.")
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object instead of text.")]


def settings_from(pairs: list[str] | None, *, weights: Path | None = None) -> dict[str, str]:
    settings = {"weights": str(weights)} if weights else {}
    for pair in pairs or []:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise askway.InputError(f"--set {pair!r} is not KEY=VALUE. Write it as in --set knowledge=shared.")
        if settings.setdefault(key, value) != value:
            raise askway.InputError(f"The setting {key} is given as both {settings[key]} and {value}. Keep one.")
    return settings
