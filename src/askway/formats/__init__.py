"""Readers of other people's file formats. Each turns a fault into an `InputError` that names the file and record."""

from askway.formats._avatar import Avatar, pose_rows, read_avatar
from askway.formats._feature_writer import FeatureWriter
from askway.formats._features import FeatureFile, find_features
from askway.formats._folder import DataFile, DataFolder
from askway.formats._habitat import from_habitat, heading_from_habitat, mirror_heading, to_habitat
from askway.formats._json import JsonLines, Many, Record, conform, read_bytes, read_json, read_json_or_lines
from askway.formats._matterport import (
    Sighting,
    read_boxes,
    read_captions,
    read_connectivity,
    read_object_ranges,
    read_room_types,
)
from askway.formats._mic import ScenePrediction, read_demonstrations, read_scene_predictions
from askway.formats._object_boxes import with_boxed_objects
from askway.formats._scene_file import read_model, read_scene
from askway.formats._skybox_folder import MAX_FACE_PX, SKYBOX_FOLDER, SkyboxFolder, scans_with_skyboxes, skybox_files
from askway.formats._sweet_home import LibraryPiece, read_sweet_home
from askway.formats._unity import from_unity, to_unity, unity_heading, unity_rotation
from askway.formats._urdf import RobotShape, read_urdf
from askway.formats._views import VIEW_CAMERAS

__all__ = [
    "MAX_FACE_PX",
    "SKYBOX_FOLDER",
    "VIEW_CAMERAS",
    "Avatar",
    "DataFile",
    "DataFolder",
    "FeatureFile",
    "FeatureWriter",
    "JsonLines",
    "LibraryPiece",
    "Many",
    "Record",
    "RobotShape",
    "ScenePrediction",
    "Sighting",
    "SkyboxFolder",
    "conform",
    "find_features",
    "from_habitat",
    "from_unity",
    "heading_from_habitat",
    "mirror_heading",
    "pose_rows",
    "read_avatar",
    "read_boxes",
    "read_bytes",
    "read_captions",
    "read_connectivity",
    "read_demonstrations",
    "read_json",
    "read_json_or_lines",
    "read_model",
    "read_object_ranges",
    "read_room_types",
    "read_scene",
    "read_scene_predictions",
    "read_sweet_home",
    "read_urdf",
    "scans_with_skyboxes",
    "skybox_files",
    "to_habitat",
    "to_unity",
    "unity_heading",
    "unity_rotation",
    "with_boxed_objects",
]
