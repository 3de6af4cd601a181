"""What the residents of a town look like, and how they move."""

from askway.worlds.town.bodies._clothes import read_clothes
from askway.worlds.town.bodies._figures import Figures
from askway.worlds.town.bodies._outfit import Garment, Outfit

__all__ = ["Figures", "Garment", "Outfit", "read_clothes"]
