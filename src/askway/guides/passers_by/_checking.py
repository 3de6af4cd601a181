"""Whether a text says what a way's facts do."""

from collections.abc import Iterator

from askway.guides.passers_by._survey import eighths_of
from askway.guides.passers_by._voice import count, ordinal, round_metres, side_of
from askway.guides.passers_by._way import Stretch, Way
from askway.language.streets import Mark, StreetDirections, StreetLeg, read_street_directions

_LENGTH_SHARE, _LENGTH_M = 0.25, 6.0


def faults_in(text: str, way: Way) -> list[str]:
    """What a listener would get wrong, or could not tell, each as advice to whoever wrote the text."""
    heard = read_street_directions(text, way.goal.text)
    if not heard.knows or heard.arrived:
        return ["give the way to walk"]
    if len(heard.legs) != len(way.stretches):
        return [f"give the way to set off and then {len(way.stretches) - 1} turns, each once and in order"]
    faults = list(_faults_of_whole(heard, way))
    for number, (leg, stretch) in enumerate(zip(heard.legs, way.stretches, strict=True)):
        is_last = number + 1 == len(way.stretches)
        found = [*_faults_of_turn(leg, stretch, number), *_faults_of_walk(leg, stretch, way)]
        if stretch.crosses is not None and (way.vague or not is_last) and not _has_an_end(leg, heard, number):
            found.append(f"say that it goes to the {ordinal(stretch.crosses)} junction")
        faults += [f"on {stretch.street}, {fault}" for fault in found]
    return faults


def _faults_of_whole(heard: StreetDirections, way: Way) -> Iterator[str]:
    if heard.from_corner != way.from_corner:
        yield 'start with "from this corner"' if way.from_corner else 'do not say "this corner": you are not at one'
    if way.vague and not heard.vague:
        yield "end by saying only that it is somewhere round there"
    if not way.vague and (heard.vague or heard.side != way.side):
        yield f"end by saying that it is {f'on the {way.side}' if way.side else 'at the end of the street'}"
    if way.is_at_twin and not heard.wrong_branch:
        yield "say that this is the wrong branch"
    if heard.beside and not _is_known(heard.beside, way):
        yield f"leave out {heard.beside.text or heard.beside.name}, which is not there"


def _faults_of_turn(leg: StreetLeg, stretch: Stretch, number: int) -> Iterator[str]:
    if leg.turn_rad is None:
        yield "say which way to go from the way that the robot faces"
    elif number and eighths_of(leg.turn_rad) * stretch.turn <= 0:
        yield f"the turn into it is to the {side_of(stretch.turn)}"
    elif not number and abs(eighths_of(leg.turn_rad) - stretch.turn) % 8 not in _slack(stretch.turn):
        yield "set off in the direction that the notes give"


def _slack(turn: int) -> tuple[int, ...]:
    """A direction between two of ahead, left, right and behind may be called either."""
    return (0, 1, 7) if turn % 2 else (0,)


def _faults_of_walk(leg: StreetLeg, stretch: Stretch, way: Way) -> Iterator[str]:
    if leg.street and not stretch.street.lower().startswith(leg.street.lower()):
        yield f"do not call it {leg.street}"
    if leg.distance_m and stretch.distance_m is None:
        yield "do not say how far"
    elif leg.distance_m and stretch.distance_m and not _is_about(leg.distance_m, stretch.distance_m):
        yield f"the walk is about {round_metres(stretch.distance_m)} metres"
    is_miscounted = leg.crosses not in (None, stretch.crosses) or leg.skips not in (None, stretch.skips)
    if is_miscounted:
        yield f"go straight through {count(stretch.crosses, 'junction') if stretch.crosses else 'no junction'}"
    if leg.to_end and stretch.ending == "open":
        yield "do not go to its end"
    if leg.to_lights and not stretch.to_lights:
        yield "there are no lights at the turn"
    elif leg.to_lights and leg.lights_passed != stretch.lights_passed and leg.crosses is None and not leg.to_end:
        yield f"the turn is at the {ordinal(stretch.lights_passed)} lights"
    for mark in (*leg.passes, *filter(None, [leg.until])):
        if not _is_known(mark, way):
            yield f"leave out {mark.text or mark.name}, which is not there"


def _is_about(said_m: float, true_m: float) -> bool:
    return abs(said_m - true_m) <= max(_LENGTH_M, _LENGTH_SHARE * true_m)


def _has_an_end(leg: StreetLeg, heard: StreetDirections, number: int) -> bool:
    is_counted = leg.crosses is not None or leg.skips is not None
    is_named = any(each.street for each in heard.legs[number + 1 : number + 2]) or leg.until_street
    return bool(is_counted or is_named or leg.to_end or leg.to_lights or leg.until or leg.distance_m)


def _is_known(mark: Mark, way: Way) -> bool:
    seen = [each for stretch in way.stretches for each in (*stretch.passes, stretch.corner) if each]
    known = [way.goal, *(each.landmark for each in seen), *(each for _, each in way.beside)]
    return any(each.text.lower() == mark.text.lower() if mark.text else each.name == mark.name for each in known)
