"""Unity Perception's SOLO datasets: frames of images, masks and boxes. What is read or written is in Askway's frame."""

from askway.formats.solo._boxes import Box2D, Box3D
from askway.formats.solo._capture import Capture
from askway.formats.solo._images import png_bytes, read_png
from askway.formats.solo._records import Quaternion, Vector
from askway.formats.solo._sequence import SoloSequence, solo_sequences
from askway.formats.solo._writer import Categories, Shot, SoloWriter

__all__ = [
    "Box2D",
    "Box3D",
    "Capture",
    "Categories",
    "Quaternion",
    "Shot",
    "SoloSequence",
    "SoloWriter",
    "Vector",
    "png_bytes",
    "read_png",
    "solo_sequences",
]
