"""A sequence of frames in a folder."""

import re
from functools import cached_property
from pathlib import Path

from askway.core import InputError
from askway.formats._json import conform, read_json
from askway.formats.solo._capture import Capture
from askway.formats.solo._records import DEFINITIONS, FRAME, TYPE_PREFIX

_FRAME_FILE, _SEQUENCE = re.compile(r"step(\d{1,9})\.frame_data\.json", re.I), re.compile(r"sequence\.(\d{1,9})", re.I)


def _numbered(folder: Path, pattern: re.Pattern[str]) -> dict[int, Path]:
    found = ((pattern.fullmatch(each.name), each) for each in folder.iterdir())
    return dict(sorted((int(match[1]), each) for match, each in found if match))


class SoloSequence:
    """It goes by the files that are there, as metadata.json counts frames that a sample may lack."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def _files(self) -> dict[int, Path]:
        return _numbered(self.folder, _FRAME_FILE)

    @property
    def steps(self) -> list[int]:
        return list(self._files)

    def boxed_categories(self) -> set[str]:
        """Those that annotation_definitions.json lists for 2D boxes. A copied sequence may lack that file."""
        if not (file := self.folder.with_name("annotation_definitions.json")).exists():
            return set()
        definitions = conform(DEFINITIONS, read_json(file), file, "SOLO's annotation definitions").definitions
        of_boxes = (each for each in definitions if each.kind == f"{TYPE_PREFIX}BoundingBox2DAnnotation")
        return {category.name for each in of_boxes for category in each.spec if category.name}

    def captures(self, step: int) -> list[Capture]:
        if (file := self._files.get(step)) is None:
            had = f"Its steps are {self.steps[0]} to {self.steps[-1]}." if self._files else "It has none."
            raise InputError(f"{self.folder} has no step {step}. {had}")
        return [Capture(each, file) for each in conform(FRAME, read_json(file), file, "a SOLO frame").captures]


def solo_sequences(folder: Path) -> list[SoloSequence]:
    """Those of a folder that has sequence.0 and so on."""
    folders = _numbered(folder, _SEQUENCE).values() if folder.is_dir() else ()
    return [SoloSequence(each) for each in folders if each.is_dir()]
