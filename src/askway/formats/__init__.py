"""Readers of other people's file formats. Each turns a fault into an `InputError` that names the file and record."""

from askway.formats._folder import DataFile, DataFolder
from askway.formats._json import Many, Record, conform, read_json
from askway.formats._matterport import (
    Sighting,
    read_boxes,
    read_captions,
    read_connectivity,
    read_object_ranges,
    read_room_types,
)

__all__ = [
    "DataFile",
    "DataFolder",
    "Many",
    "Record",
    "Sighting",
    "conform",
    "read_boxes",
    "read_captions",
    "read_connectivity",
    "read_json",
    "read_object_ranges",
    "read_room_types",
]
