"""Training the learned agents and guides. It needs the extra `learn`."""

# First, so that a missing PyTorch is named with its cure.
import askway.learning  # noqa: F401
from askway.training._course import Course, Material
from askway.training._train import Trained, train

__all__ = ["Course", "Material", "Trained", "train"]
