"""Training navigators: their lessons, their rollouts and their pretraining."""

from askway.training.navigation._asking import AskCourse
from askway.training.navigation._courses import DuetCourse, HamtCourse, MicCourse
from askway.training.navigation._lessons import Houses, lessons_of
from askway.training.navigation._presets import navigator_config
from askway.training.navigation._pretraining import Masking
from askway.training.navigation._rollouts import IGNORED, Rollout, Stride, imitation_losses

__all__ = [
    "IGNORED",
    "AskCourse",
    "DuetCourse",
    "HamtCourse",
    "Houses",
    "Masking",
    "MicCourse",
    "Rollout",
    "Stride",
    "imitation_losses",
    "lessons_of",
    "navigator_config",
]
