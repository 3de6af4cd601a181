"""What a 3D scene is made of, as plain data. Renderers, walkable space and mesh readers all share it."""

from askway.scenes._camera import Camera
from askway.scenes._light import MAX_LAMPS, Colour, Lamp, Weather
from askway.scenes._mesh import Material, Mesh, Model
from askway.scenes._scene import Credit, Instance, Scene, placement

__all__ = [
    "MAX_LAMPS",
    "Camera",
    "Colour",
    "Credit",
    "Instance",
    "Lamp",
    "Material",
    "Mesh",
    "Model",
    "Scene",
    "Weather",
    "placement",
]
