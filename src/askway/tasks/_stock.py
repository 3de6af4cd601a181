"""Taking stock of a data folder: which published files it has, and what each task still lacks."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from askway.core import InputError
from askway.formats import DataFolder, find_features, read_json_or_lines, scans_with_skyboxes
from askway.tasks._files import layout_of

_GITHUB = "https://github.com/"
_EPISODE_NAME = re.compile(r"train|val|test|rain|episodes", re.IGNORECASE)
_MOST_OPENED, _MOST_BYTES = 200, 64 * 2**20


class _Kind(NamedTuple):
    files: str
    source: str
    is_in: Callable[[DataFolder], object]


def _has_features(folder: DataFolder) -> bool:
    try:
        return bool(find_features(folder))
    except InputError as error:
        return "Choose one" in str(error)


DATA_KINDS = {
    "graphs": _Kind(
        "connectivity/", _GITHUB + "peteanderson80/Matterport3DSimulator", lambda data: data.has_folder("connectivity")
    ),
    "captions": _Kind(
        "observations_list/", _GITHUB + "GengzeZhou/NavGPT", lambda data: data.has_folder("observations_list")
    ),
    "boxes": _Kind("BBox/", _GITHUB + "YuankaiQi/REVERIE", lambda data: data.has_folder("BBox")),
    "room types": _Kind(
        "house_panos_gt.json", _GITHUB + "YuankaiQi/ORIST", lambda data: data.find("house_panos_gt.json")
    ),
    "features": _Kind(".hdf5 or .tsv", _GITHUB + "cshizhe/VLN-DUET", _has_features),
    "skyboxes": _Kind("matterport_skybox_images/", "https://niessner.github.io/Matterport", scans_with_skyboxes),
    "meshes": _Kind("SCAN/SCAN.glb", _GITHUB + "jacobkrantz/VLN-CE", lambda data: data.ending_with(".glb", ".gltf")),
}
# Where each task's episodes are published, and the kinds that they need. Any of the kinds in `sight` will do.
DATA_SOURCES = {
    "dialnav": (_GITHUB + "happilee12/RAINbow", ("graphs", "sight")),
    "r2r": (DATA_KINDS["graphs"].source, ("graphs", "sight")),
    "reverie": (DATA_KINDS["boxes"].source, ("graphs", "boxes", "sight")),
    "ndh": (_GITHUB + "mmurray/cvdn", ("graphs", "sight")),
    "way": (_GITHUB + "meera1hahn/Graph_LED", ("graphs", "sight")),
    "vlnce": (DATA_KINDS["meshes"].source, ("meshes",)),
    "objectnav": (_GITHUB + "facebookresearch/habitat-lab", ("meshes",)),
    "demand": (_GITHUB + "whcpumpkin/Demand-driven-navigation", ()),
}


class Stock(NamedTuple):
    """`kinds` are the keys of `DATA_KINDS` that were found, and `episodes` each task's files."""

    kinds: frozenset[str]
    episodes: dict[str, list[Path]]

    def lacking(self, task: str) -> dict[str, str]:
        """What the task needs for its published episodes and does not have, with where to get each."""
        source, needs = DATA_SOURCES[task]
        can_see = self.kinds & {"captions", "features", "skyboxes"} or {"boxes", "room types"} <= self.kinds
        missing = ["captions" if each == "sight" else each for each in needs if not (each == "sight" and can_see)]
        found = {} if self.episodes.get(task) else {"episodes": source}
        return found | {each: DATA_KINDS[each].source for each in missing if each not in self.kinds}


def take_stock(data: Path) -> Stock:
    """Episode files are told by their content, among the smaller ones whose names suggest a split."""
    folder, episodes = DataFolder(data), defaultdict(list)
    named = [each for each in folder.ending_with(".json", ".jsonl") if _EPISODE_NAME.search(each.name)]
    for file in sorted(named, key=lambda each: len(each.parts))[:_MOST_OPENED]:
        with suppress(InputError, OSError):
            if file.name.lower().startswith("instruction_"):
                episodes["demand"].append(file)
            elif (
                file.stat().st_size < _MOST_BYTES
                and (found := layout_of(read_json_or_lines(file)))
                and found[1] == "episodes"
            ):
                episodes[found[0]].append(file)
    return Stock(frozenset(name for name, kind in DATA_KINDS.items() if kind.is_in(folder)), dict(episodes))
