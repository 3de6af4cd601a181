"""Training navigators: their lessons, their rollouts and their pretraining."""

from askway.training.navigation._asking import AskCourse
from askway.training.navigation._courses import DuetCourse, HamtCourse, MicCourse
from askway.training.navigation._lessons import Houses, Lesson, lessons_of
from askway.training.navigation._rollouts import Rollout, Stride

__all__ = ["AskCourse", "DuetCourse", "HamtCourse", "Houses", "Lesson", "MicCourse", "Rollout", "Stride", "lessons_of"]
