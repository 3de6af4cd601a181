"""Datasets in FreeAskWorld's layout: writing them, reading them, and putting their scenes together again."""

from askway.formats.solo import Box2D, Box3D, Capture
from askway.recording._coco import is_coco_export, write_coco
from askway.recording._open_loop import Forecaster, open_loop_scores
from askway.recording._reconstruction import Reconstruction, glb_of
from askway.recording._recorder import MAX_SIZE_PX, Recorder
from askway.recording._recording import Recording, open_recordings
from askway.recording.occupancy import OccupancyMap

__all__ = [
    "MAX_SIZE_PX",
    "Box2D",
    "Box3D",
    "Capture",
    "Forecaster",
    "OccupancyMap",
    "Reconstruction",
    "Recorder",
    "Recording",
    "glb_of",
    "is_coco_export",
    "open_loop_scores",
    "open_recordings",
    "write_coco",
]
