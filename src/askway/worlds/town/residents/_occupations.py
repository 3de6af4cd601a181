"""What people do for a living, and the hours that they keep."""

from dataclasses import dataclass
from typing import Literal

Dress = Literal["smart", "casual", "sporty", "manual", "uniform", "whites", "scrubs"]


@dataclass(frozen=True, slots=True)
class Hours:
    """All count from the midnight before rising, so those after the next midnight are over 24."""

    rise_h: float
    bed_h: float
    duty_h: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True, slots=True)
class Occupation:
    """`place` is where the work is done, and empty for work in the streets. `weight` is how common it is."""

    name: str
    ages: tuple[int, int]
    hours: Hours
    place: str
    dress: Dress
    weight: int = 1


_EARLY = Hours(2.5, 19.0, (4.0, 12.0))
_DAY = Hours(6.5, 22.5, (9.0, 17.0))
_LATE = Hours(10.0, 27.0, (16.0, 24.0))
_NIGHT = Hours(14.0, 31.0, (22.0, 30.0))

TOURIST = Occupation("tourist", (18, 85), Hours(8.0, 24.5), "", "casual")
OCCUPATIONS = (
    Occupation("pupil", (16, 18), Hours(7.0, 22.0, (9.0, 15.0)), "office", "sporty", 40),
    Occupation("student", (18, 26), Hours(9.0, 26.0, (11.0, 16.0)), "office", "sporty", 14),
    Occupation("pensioner", (63, 85), Hours(6.0, 21.5), "", "casual", 40),
    Occupation("artist", (22, 80), Hours(9.5, 26.0), "", "casual"),
    Occupation("accountant", (23, 66), _DAY, "office", "smart"),
    Occupation("architect", (26, 70), _DAY, "office", "smart"),
    Occupation("lawyer", (26, 70), _DAY, "office", "smart"),
    Occupation("engineer", (23, 66), _DAY, "office", "casual"),
    Occupation("teacher", (23, 66), _DAY, "office", "casual"),
    Occupation("bank clerk", (20, 64), _DAY, "bank", "smart"),
    Occupation("pharmacist", (24, 66), _DAY, "pharmacy", "whites"),
    Occupation("bookseller", (20, 74), _DAY, "bookshop", "casual"),
    Occupation("florist", (19, 70), _DAY, "florist", "casual"),
    Occupation("barber", (19, 70), _DAY, "barber", "casual"),
    Occupation("shop assistant", (17, 62), _DAY, "clothes shop", "casual"),
    Occupation("fitness coach", (20, 50), _DAY, "gym", "sporty"),
    Occupation("courier", (18, 55), _DAY, "", "sporty", 2),
    Occupation("builder", (18, 62), _DAY, "", "manual", 2),
    Occupation("tour guide", (21, 70), _DAY, "", "casual"),
    Occupation("baker", (18, 66), _EARLY, "bakery", "whites"),
    Occupation("postal worker", (19, 64), _EARLY, "", "uniform", 2),
    Occupation("market trader", (19, 70), _EARLY, "", "casual"),
    Occupation("cook", (19, 64), _LATE, "restaurant", "whites"),
    Occupation("waiter", (17, 55), _LATE, "pizzeria", "smart"),
    Occupation("street musician", (18, 70), _LATE, "", "casual"),
    Occupation("nurse", (22, 64), _NIGHT, "office", "scrubs"),
    Occupation("night porter", (20, 70), _NIGHT, "hotel", "uniform"),
    Occupation("police officer", (21, 58), _NIGHT, "", "uniform", 3),
    Occupation("security guard", (20, 66), _NIGHT, "", "uniform", 3),
    Occupation("street cleaner", (18, 64), _NIGHT, "", "manual", 3),
    Occupation("road worker", (18, 62), _NIGHT, "", "manual", 2),
)


def occupation_named(name: str) -> Occupation:
    return next(each for each in (TOURIST, *OCCUPATIONS) if each.name == name)
