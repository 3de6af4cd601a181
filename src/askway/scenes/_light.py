"""Light, sky and fog. Light multiplies a surface's colour as it is displayed, with no change of gamma."""

from dataclasses import dataclass

Colour = tuple[float, float, float]
"""Red, green and blue as displayed (sRGB), where 1 is full brightness."""

MAX_LAMPS = 4
"""How many lamps may light one instance."""


@dataclass(frozen=True, slots=True)
class Lamp:
    """A point of light. A surface gets `colour * (0.5 + 0.5 * cos(incidence)) / (1 + (distance / reach_m) ** 2)`."""

    position: tuple[float, float, float]
    colour: Colour = (0.6, 0.57, 0.5)
    reach_m: float = 4.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Weather:
    """The light that is everywhere. Nothing casts a shadow.

    Attributes:
        sun_direction: Towards the sun.
        sun: What a sunlit surface gets when it faces the sun squarely.
        from_above: The ambient light on a surface that faces up.
        from_below: The ambient light on one that faces down. Others get a blend.
        zenith: The sky's colour overhead.
        horizon: The sky's colour at and below the horizon, and the fog's.
        fog_m: The distance over which fog leaves 1/e of a surface's colour, or None for clear air.
    """

    sun_direction: tuple[float, float, float] = (0.45, -0.3, 0.84)
    sun: Colour = (0.42, 0.4, 0.36)
    from_above: Colour = (0.62, 0.62, 0.64)
    from_below: Colour = (0.54, 0.53, 0.52)
    zenith: Colour = (0.33, 0.53, 0.86)
    horizon: Colour = (0.8, 0.87, 0.94)
    fog_m: float | None = None
