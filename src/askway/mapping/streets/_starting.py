"""Which street a set of directions begins on."""

import math

from askway.geometry import Pose, wrap_angle
from askway.language.streets import StreetDirections, StreetLeg
from askway.mapping.streets._ground import StreetGround
from askway.mapping.streets._layout import Axis, junction_beside, streets_beside
from askway.mapping.streets._sightings import Sightings
from askway.mapping.streets._turning import street_named_on

_CORNER_M, _SAID_CORNER_M = 8.0, 12.0
_SIGNS_M = (-25.0, 25.0)


def first_street(
    ground: StreetGround, sightings: Sightings, directions: StreetDirections, told_at: Pose
) -> tuple[Axis | None, bool]:
    """The street, and whether its axis begins at a junction and not beside the listener."""
    here, leg = told_at.position[:2], directions.legs[0] if directions.legs else StreetLeg()
    heading, trust = told_at.heading + (leg.turn_rad or 0.0), 0.3 if leg.turn_rad is None else 1.0
    corner = junction_beside(ground, here, _SAID_CORNER_M if directions.from_corner else _CORNER_M)
    if corner and corner.arms:

        def misfit(arm: Axis) -> float:
            return trust * abs(wrap_angle(arm.heading - heading)) - 0.5 * street_named_on(arm, leg.street, sightings)

        return min((Axis(corner.middle, arm) for arm in corner.arms), key=misfit), True

    def likelihood(found: tuple[Axis, float]) -> float:
        street, fit = found
        named = street_named_on(street, leg.street, sightings, _SIGNS_M)
        return fit * (1 - 0.7 * trust * abs(math.sin(street.heading - heading))) * (1 + 0.5 * named)

    return max(streets_beside(ground, here, heading), key=likelihood, default=(None, 0.0))[0], False
