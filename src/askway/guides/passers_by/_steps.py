"""The sentences that take a listener from where they stand to the last stretch of the way."""

from collections.abc import Iterator

from askway.guides.passers_by import _phrases as phrases
from askway.guides.passers_by._voice import Voice, count, listed, ordinal, sentence, side_of
from askway.guides.passers_by._way import Stretch, Way
from askway.language.streets import COMPASS

_PASSES = {"none": (0, 0, 0, 0), "some": (0, 0, 1, 3), "many": (0, 1, 2, 5)}
"""How many landmarks are named along each stretch, by the length of speech."""
_MOST_STREETS_NAMED = 3


class Steps:
    def __init__(self, way: Way, voice: Voice) -> None:
        self._way, self._voice = way, voice
        self._is_cardinal = voice.style.directions == "cardinal"
        # Those who use no landmarks lean on street names.
        self._names_streets = voice.detail >= 2 or (
            voice.detail == 1 and (voice.style.landmarks != "many" or self._is_cardinal)
        )

    def __iter__(self) -> Iterator[str]:
        voice, stretches = self._voice, self._way.stretches
        clauses = [self._set_off()]
        for number, stretch in enumerate(stretches):
            onward = stretches[number + 1] if number + 1 < len(stretches) else None
            ends_at_a_corner = onward is not None or (self._way.vague and stretch.crosses is not None)
            walk, sights = self._walk(stretch, number, ends_at_a_corner), list(self._sights(stretch))
            clauses += [f"and {walk}" if clauses and voice.detail and self._names_streets else walk]
            if voice.detail:
                yield (
                    sentence(*clauses).replace(", and ", " and ").replace(", for ", " for ")
                    if number == 0 and not self._is_cardinal
                    else sentence(*clauses)
                )
                yield from sights
                clauses = []
            crossing, uncounted = self._crossing(stretch, ends_at_a_corner)
            clauses.append(crossing)
            if ends_at_a_corner:
                then = "then " if crossing else voice.pick(phrases.THEN) if voice.detail and voice.chance(0.6) else ""
                then = then or ("" if voice.detail else "then ")
                clauses.append(then + self._corner(stretch, onward, uncounted, is_after_crossing=bool(crossing)))
            if voice.detail:
                yield sentence(*clauses)
                clauses = []
        yield sentence(*clauses)

    def _set_off(self) -> str:
        voice, first = self._voice, self._way.stretches[0]
        if self._is_cardinal and first.compass is not None:
            said = f"{voice.pick(('head', 'set off'))} {COMPASS[first.compass]}, that's {voice.lies(first.turn)}"
        else:
            options = phrases.SET_OFF[abs(first.turn)]
            said = voice.pick(options if voice.detail else [min(options, key=len)], side=side_of(first.turn))
        return (
            voice.pick(phrases.FROM_CORNER[: 1 + 2 * bool(voice.detail)]).format(said)
            if self._way.from_corner
            else said
        )

    def _walk(self, stretch: Stretch, number: int, ends_at_a_corner: bool) -> str:
        voice = self._voice
        length = voice.length(stretch.distance_m)
        if not voice.detail:
            return f"then {length}" if length and not ends_at_a_corner else ""
        if number == 0 and self._names_streets:
            return voice.pick(phrases.FOLLOW, street=stretch.street) + (f" for {length}" if length else "")
        return f"{voice.pick(phrases.WALK)} for {length}" if number and length else length and f"for {length}"

    def _sights(self, stretch: Stretch) -> Iterator[str]:
        voice = self._voice
        wanted = _PASSES[voice.style.landmarks][voice.detail]
        one_of_each = list({seen.landmark.name: seen for seen in reversed(stretch.passes)}.values())
        chosen = sorted(one_of_each, key=lambda seen: voice.rng.random() - 0.5 * bool(seen.landmark.text))[:wanted]
        said = [
            f"{voice.landmark(seen.landmark, is_new=True)} on your {seen.side}"
            for seen in stretch.passes
            if seen in chosen
        ]
        for at in range(0, len(said), 2):
            yield voice.pick(phrases.PASS_MORE if at else phrases.PASS).format(listed(said[at : at + 2]))

    def _crossing(self, stretch: Stretch, ends_at_a_corner: bool) -> tuple[str, int]:
        """What is said of the junctions on the way, and how many that leaves to be counted."""
        voice, crosses = self._voice, stretch.crosses or 0
        if not crosses or (stretch.ending != "open" and voice.detail < 2 and ends_at_a_corner):
            return "", crosses
        if voice.detail >= 2 and len(stretch.over) == crosses <= _MOST_STREETS_NAMED:
            near = ", which is only a few steps off," if stretch.corner_is_near else ""
            streets = listed([stretch.over[0] + near, *stretch.over[1:]]).replace(",,", ",").rstrip(",")
            return f"{voice.pick(('go straight past', 'keep going past', 'carry on past'))} {streets}", 0
        if stretch.corner_is_near:
            more = f" and past {count(crosses - 1, 'more junction')}" if crosses > 1 else ""
            return voice.pick(phrases.OVER_NEAR_CORNER) + more, 0
        if ends_at_a_corner:
            return "", crosses
        through = voice.pick(("go straight through", "cross")) if voice.detail else "across"
        return f"{through} {count(crosses, 'junction')}", 0

    def _corner(self, stretch: Stretch, onward: Stretch | None, uncounted: int, *, is_after_crossing: bool) -> str:
        voice = self._voice
        by = ""
        if stretch.corner and voice.style.landmarks != "none" and (voice.detail or voice.style.landmarks == "many"):
            by = f" {voice.pick(('just past', 'by', 'just after'))} {voice.landmark(stretch.corner.landmark)}"
        place = self._place(stretch, uncounted, is_after_crossing)
        if onward is None:
            return f"{voice.pick(('go', 'walk', 'carry on'))} {voice.pick(('to', 'as far as'))} {place}{by}"
        side = side_of(onward.turn)
        onto = f" {voice.pick(('onto', 'into'))} {onward.street}" if self._names_streets else ""
        if stretch.ending == "bend":
            return voice.pick(phrases.BEND, side=side) + onto
        by = by.replace(" by ", ", by ") if voice.detail else by
        if self._is_cardinal and onward.compass is not None and stretch.compass is not None:
            turn = f"turn {COMPASS[onward.compass]}"
        else:
            turns = phrases.AMERICAN_TURN if voice.style.is_american else phrases.TURN
            turn = voice.pick(turns, side=side) if voice.detail else side
            is_plain = stretch.ending == "open" and not stretch.corner_is_near and not is_after_crossing
            if is_plain and stretch.skips is not None and voice.chance(0.3 if stretch.to_lights else 0.6):
                nth = f"{ordinal(stretch.skips)} {side}"
                return f"take the {nth}{onto}{by}" if voice.detail else nth + by
        if self._counts_blocks(stretch, is_after_crossing):
            return f"go {count(uncounted + 1, 'block')} and {turn if ' ' in turn else f'turn {turn}'}{onto}{by}"
        if voice.detail and voice.chance(0.5):
            return f"at {place}{by}, {turn}{onto}"
        return f"{turn}{onto} at {place}{by}"

    def _counts_blocks(self, stretch: Stretch, is_after_crossing: bool) -> bool:
        """Blocks are whole only from a corner."""
        is_whole = stretch is not self._way.stretches[0] or self._way.from_corner
        is_habit = self._voice.style.distances == "counted" or self._voice.style.is_american
        return is_whole and is_habit and stretch.ending == "open" and not is_after_crossing and self._voice.chance(0.7)

    def _place(self, stretch: Stretch, uncounted: int, is_after_crossing: bool) -> str:
        voice = self._voice
        if stretch.ending == "bend":
            return "the bend in the road"
        if stretch.ending == "end":
            return voice.pick(phrases.THE_END if voice.detail else phrases.THE_END[:1])
        if stretch.corner_is_near and not stretch.crosses:
            return "the corner just ahead"
        if stretch.to_lights and not stretch.lights_passed and not is_after_crossing and voice.chance(0.7):
            return "the traffic lights" if voice.detail else "the lights"
        nth = "next" if not uncounted and (is_after_crossing or voice.chance(0.5)) else ordinal(uncounted)
        lit = (
            ", the one with the lights" if stretch.to_lights and not stretch.lights_passed and voice.detail >= 2 else ""
        )
        return f"the {nth} {'junction' if uncounted else voice.pick(('junction', 'corner'))}{lit}"
