"""What the residents of a town look like, and how they move."""

from askway.worlds.town.bodies._figures import Figures

__all__ = [
    "Figures",
]
