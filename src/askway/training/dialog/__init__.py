"""The courses of DialNav's localizers and its speaker."""

from askway.training.dialog._localizing import GcnCourse, ScnCourse
from askway.training.dialog._speaking import SpeakerCourse

__all__ = ["GcnCourse", "ScnCourse", "SpeakerCourse"]
