"""What a run folder keeps beside its records, as a report takes it in: each kind until it has used up its share."""

import base64
from string import ascii_uppercase
from typing import Any

from askway.runs._folder import RunFolder
from askway.runs._records import Record
from askway.runs.maps import VisitMap


class _Inserts:
    def __init__(self, folder: RunFolder, budget_bytes: int) -> None:
        self._folder, self._left_bytes = folder, budget_bytes


class Strips(_Inserts):
    def of(self, record: Record) -> tuple[dict[str, Any], dict[str, int]]:
        """What the page's script needs, and the index in the path of each frame that has a letter on the map."""
        if not record.frames:
            return {"unframed": record.error is None and record.trajectory.path[0].place is None}, {}
        strip = self._folder.strip(record) if self._left_bytes > 0 else None
        if strip is None:
            return {"unframed": True}, {}
        self._left_bytes -= len(strip)
        unused = iter(ascii_uppercase)
        letters = [next(unused, "") if frame.marked else "" for frame in record.frames]
        lettered = list(zip(letters, record.frames, strict=True))
        frames = [[letter, frame.visit, frame.caption] for letter, frame in lettered]
        details = {"frames": frames, "strip": base64.b64encode(strip).decode()}
        return details, {letter: frame.visit for letter, frame in lettered if letter}


class Journals(_Inserts):
    def of(self, record: Record) -> dict[str, Any]:
        if not (size := self._folder.journal_bytes(record)):
            return {}
        if size > self._left_bytes:
            return {"journal": "left out"}
        self._left_bytes -= size
        journal = self._folder.journal(record)
        return {"journal": journal.model_dump(exclude_defaults=True) if journal else "damaged"}


class Animations(_Inserts):
    def of(self, record: Record, chart: VisitMap) -> dict[str, Any]:
        """The tracks, with the robot's and the lights, and the crop that puts them on the map."""
        tracks = self._folder.tracks(record) if self._left_bytes > 0 else None
        if tracks is None:
            return {}
        self._left_bytes -= len(tracks.model_dump_json())
        crop, poses = chart.crop, [visit.pose for visit in record.trajectory.path]
        animation = {
            "robot": [[round(pose.x, 2), round(pose.y, 2), round(pose.heading, 2)] for pose in poses],
            "crop": [crop.west_m, crop.north_m, crop.points_per_m, crop.width, crop.height],
            "lights": chart.lights(crop),
        }
        return {"animation": tracks.model_dump() | animation}
