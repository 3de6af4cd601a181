"""What a passer-by knows of a town, and who they are."""

from dataclasses import dataclass
from typing import Literal

from askway.geometry import Floats, Pose


@dataclass(frozen=True, slots=True)
class Street:
    """A straight stretch between two junctions. Stretches that carry on from each other share a name."""

    name: str
    ends: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Landmark:
    """Something to steer by.

    Attributes:
        name: Its kind, such as "bakery" or "phone booth".
        position: Where it stands. A shop's is the spot just outside its door.
        street: The stretch that it is on.
        text: A shop's name, as its sign has it. Shops of one chain share it. It is empty for all else.
    """

    name: str
    position: tuple[float, float]
    street: int
    text: str = ""
    colour: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class StreetMap:
    """A town's streets. North is +y.

    Attributes:
        junctions: A row of x and y for each. One at which only two streets meet is a bend.
        has_lights: For each junction, whether it has traffic lights.
        road_m: The width from kerb to kerb.
        pavement_m: The width from a kerb to the buildings.
    """

    junctions: Floats
    has_lights: tuple[bool, ...]
    streets: tuple[Street, ...]
    landmarks: tuple[Landmark, ...]
    road_m: float
    pavement_m: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    """Who someone is. `culture`, `occupation` and `personality` are a few words each."""

    age: int
    gender: Literal["woman", "man"]
    culture: str
    occupation: str
    personality: str
    familiarity: Literal["local", "regular", "visitor"]


@dataclass(frozen=True, slots=True)
class Listener:
    """The person who is being asked. `number` tells them from the town's other people."""

    number: int
    profile: Profile
    pose: Pose
