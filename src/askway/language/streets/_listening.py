"""Following the cues in order, and giving each to the leg that it is about."""

from dataclasses import replace

from askway.language.streets._cues import Cue
from askway.language.streets._directions import Mark, Side
from askway.language.streets._draft import Draft
from askway.language.streets._names import Named
from askway.language.streets._vocabulary import COUNTS

_RELATIONS = ("beside", "at", "after", "before", "pass", "until", "onto", "along", "see")
_TURNS = ("turn", "bare_turn", "nth_turn", "turn_there", "compass")
_LOOK_AHEAD = 10


class Listening:
    """What has been understood so far. Each kind of cue has a method, named `_on_KIND`."""

    def __init__(self, named: Named, cues: list[Cue]) -> None:
        self.drafts = [Draft()]
        self.facing: int | None = None
        self.from_corner = False
        self.side: Side | None = None
        self.compass_side: int | None = None
        self.beside: Mark | None = None
        self.goal_street = ""
        self.whole_m: float | None = None
        self._named, self._cues = named, cues
        self._relation = self._subject = self._last_said = ""
        # In "turn left at the bank", what follows the turn is about the leg before it.
        self._is_trailing = False
        self._is_sequel = self._is_fixing = False
        self._early_side: Side | None = None
        self._lead_m: float | None = None
        self._turning: int | None = None
        self._anchor = 0
        for self._at, cue in enumerate(cues):
            if cue.kind in _RELATIONS:
                self._relate(cue)
            else:
                getattr(self, f"_on_{cue.kind}")(cue)
            self._is_fixing = cue.kind == "fix" or (
                self._is_fixing and cue.kind in (*_RELATIONS, "comma", "goal", "idle")
            )

    @property
    def _leg(self) -> Draft:
        return self.drafts[-1]

    @property
    def _ending(self) -> Draft:
        """The leg whose end is being described."""
        return self.drafts[-2] if self._is_trailing else self.drafts[-1]

    @property
    def _is_setting_off(self) -> bool:
        return len(self.drafts) <= 2 and self._leg.turn is None and (len(self.drafts) == 1 or self.drafts[0].is_blank)

    def _soon(self, kinds: tuple[str, ...], *, unless: tuple[str, ...] = ("stop", "then", "and")) -> bool:
        coming = (cue.kind for cue in self._cues[self._at + 1 : self._at + _LOOK_AHEAD])
        return next((kind in kinds for kind in coming if kind in kinds or kind in unless), False)

    def _relate(self, cue: Cue) -> None:
        if cue.kind in ("until", "pass"):
            self._is_trailing = False
        if (
            cue.kind == "pass"
            and self._leg.ends_at_junction
            and not self._soon(("mark",), unless=("stop", "comma", "then", "and", "street"))
        ):
            is_another = self._soon(
                ("street", "junction", "lights"), unless=("stop", "comma", "then", "and", *_TURNS, *_RELATIONS)
            )
            if not is_another and self._subject != "goal":
                self._leg.go_through()
        if not (cue.kind == "see" and cue.has("with") and self._relation in ("at", "until")):
            self._relation = "near" if cue.kind == "after" and len(cue.words) > 1 else cue.kind

    def _on_idle(self, cue: Cue) -> None:
        self._relation = ""

    def _on_fix(self, cue: Cue) -> None:
        self._is_trailing = self._last_said == "turn" and len(self.drafts) > 1 and not self._leg.has_length

    def _on_walk(self, cue: Cue) -> None:
        self._is_trailing, self._relation = False, ""
        self._subject = "" if self._subject != "compass" and not cue.has("for") else self._subject

    def _on_and(self, cue: Cue) -> None:
        self._is_trailing, self._is_sequel = False, True

    def _on_then(self, cue: Cue) -> None:
        self._is_trailing, self._is_sequel, self._relation, self._subject = False, True, "", ""

    def _on_comma(self, cue: Cue) -> None:
        if self._soon((*_TURNS, "goal")) and not self._soon(
            ("fix", "compass"), unless=tuple({*_RELATIONS, *_TURNS, "stop"} - {"compass"})
        ):
            self._is_trailing = False

    def _on_stop(self, cue: Cue) -> None:
        self.side = self._early_side or self.side
        self.whole_m = self._lead_m or self.whole_m
        self._is_trailing, self._relation, self._early_side, self._lead_m = False, "", None, None
        self._subject = "compass" if self._subject == "compass" and self._is_setting_off else ""

    def _on_goal(self, cue: Cue) -> None:
        self._is_trailing, self._subject, self._relation = self._is_trailing and self._is_fixing, "goal", ""
        self.side, self._early_side = self._early_side or self.side, None

    def _on_this_corner(self, cue: Cue) -> None:
        self.from_corner |= self._subject != "goal" and len(self.drafts) <= 2
        self._relation = ""

    def _on_anchor(self, cue: Cue) -> None:
        self._subject, self._anchor = "anchor", cue.compass

    def _on_facing(self, cue: Cue) -> None:
        self.facing = cue.compass

    def _on_compass_side(self, cue: Cue) -> None:
        self.compass_side = cue.compass if self._subject != "mark" else self.compass_side

    def _on_compass(self, cue: Cue) -> None:
        leg = self._leg
        if self._subject == "goal" and len(cue.words) == 1 and not leg.is_blank:
            return
        is_fresh = not leg.has_length or (self._is_setting_off and not leg.ends_at_junction)
        if (
            self._is_fixing
            or (
                leg.compass is None
                and is_fresh
                and not (cue.has("turn") and leg.turn is not None and not self._is_trailing)
            )
            or (leg.compass is None and not cue.has("turn") and not (self._is_sequel or leg.ends_at_junction))
        ):
            leg.compass = cue.compass
        elif leg.compass != cue.compass:
            self._begin(Draft(compass=cue.compass))
            self._is_trailing = cue.has("turn", "turning") or not leg.has_length
        self._subject = "compass"

    def _begin(self, draft: Draft) -> None:
        if self._lead_m and self._is_sequel:
            self._leg.distance_m, self._lead_m = self._lead_m, None
        draft.is_sequel = self._is_sequel
        self.drafts.append(draft)
        self._is_trailing, self._is_sequel, self._turning = True, False, None
        self._relation, self._subject, self._last_said = "", "", "turn"

    def _on_turn(self, cue: Cue) -> None:
        leg = self._leg
        if self._is_fixing and self._last_said == "side" and cue.kind == "bare_turn":
            self.side = _side_of(cue)
        elif self._is_fixing and leg.turn is not None and len(self.drafts) > 1:
            leg.turn, self._is_trailing = cue.eighths, True
        elif self._subject == "compass" and leg.turn is None and not leg.has_length and not self._is_sequel:
            leg.turn = cue.eighths
        else:
            self._is_sequel |= cue.has("another")
            is_bend = cue.has("bend", "bends", "curve", "curves", "follow", "turns", "swings")
            leg.to_end |= is_bend and leg.nth_junction is None
            self._begin(Draft(turn=cue.eighths))
            self._is_trailing = not cue.has("your") or not leg.is_blank

    _on_bare_turn = _on_turn

    def _on_nth_turn(self, cue: Cue) -> None:
        if self._relation in ("pass", "after", "near"):
            self._leg.passed, self._leg.counted, self._leg.passed_are_turnings = cue.number or 1, True, True
            self._turning, self._relation = cue.eighths, ""
            return
        if cue.has("one") and self._subject == "goal":
            self.side = _side_of(cue)
            return
        self._on_turn(cue)
        if len(self.drafts) > 1:
            self.drafts[-2].nth_turning = cue.number or 1

    def _on_turn_there(self, cue: Cue) -> None:
        if self._turning is not None:
            self._begin(Draft(turn=self._turning))

    def _on_back(self, cue: Cue) -> None:
        if self._is_setting_off or (self._is_fixing and len(self.drafts) == 1):
            self._leg.turn = 4
        self._is_trailing, self._relation = False, ""

    def _on_straight(self, cue: Cue) -> None:
        if self._subject == "anchor" or (cue.has("ahead", "front") and self._subject in ("mark", "junction")):
            self._on_behind(cue)
            return
        if self._is_setting_off:
            self._leg.turn = 0
        is_across = self._soon(("pass",), unless=("stop", "comma", "until", "and"))
        if (
            not is_across
            and self._subject != "goal"
            and not self._soon(("at",), unless=("stop", "comma", "then", "and", "until"))
        ):
            self._leg.go_through()
        self._is_trailing = False
        self._relation = ""
        if cue.has("straight") and self._soon(
            ("at",), unless=("stop", "comma", "then", "and", "until", "length", *_TURNS)
        ):
            self._cues[self._at + 1] = (
                Cue("pass", ("over",)) if self._cues[self._at + 1].kind == "at" else self._cues[self._at + 1]
            )

    def _on_behind(self, cue: Cue) -> None:
        """A direction that says where something is. At the start, that is the way to set off."""
        if self._subject == "anchor":
            self.facing, self._subject = self._anchor - cue.eighths, ""
        elif self._is_setting_off:
            self._leg.turn = cue.eighths

    def _on_slant(self, cue: Cue) -> None:
        if self._subject == "anchor" or self._is_setting_off:
            self._on_behind(cue)
        elif self._subject in ("goal", "mark") or cue.has("your"):
            self._on_side(cue._replace(kind="side"))
        else:
            self._on_turn(cue)

    def _on_side(self, cue: Cue) -> None:
        leg, side = self._leg, _side_of(cue)
        is_way_to_go = self._subject in ("compass", "way") or (
            cue.has("to") and self._subject != "mark" and not leg.has_length
        )
        if self._subject == "anchor" or (
            self._is_setting_off and is_way_to_go and not (leg.has_length and cue.has("on"))
        ):
            self._on_behind(cue)
        elif self._subject == "mark":
            if leg.passes and self._last_said == "passed":
                leg.passes[-1] = replace(leg.passes[-1], side=side)
            elif self._ending.until:
                self._ending.until = replace(self._ending.until, side=side)
        elif self._subject == "junction":
            self._turning = cue.eighths
        elif self._subject == "goal" or (self._is_fixing and self._last_said == "side"):
            self.side, self._last_said = side, "side"
        elif self._subject != "compass" or cue.has("on"):
            self._early_side, self._last_said = side, "side"
        self._relation = "" if self._relation == "along" else self._relation

    def _on_whole(self, cue: Cue) -> None:
        self.whole_m = self._named.lengths_m[cue.index]

    def _on_length(self, cue: Cue) -> None:
        length_m = self._named.lengths_m[cue.index]
        self._is_trailing &= self._relation in ("at", "after") or self._is_fixing
        leg = self._ending
        if self._subject == "goal" and len(self.drafts) == 1 and leg.is_blank:
            self._lead_m = length_m
        elif cue.has("another", "further"):
            leg.distance_m = (leg.distance_m or 0) + length_m
        else:
            leg.distance_m = length_m if self._is_fixing else max(length_m, leg.distance_m or 0)
        self._relation, self._last_said = "", "length"

    def _on_blocks(self, cue: Cue) -> None:
        self._is_trailing &= self._relation in ("at", "after")
        whole = cue.number or (0 if cue.words[0] == "half" else 1)
        earlier = max(self._ending.blocks, self._ending.passed) if cue.has("another", "more") else 0
        self._ending.blocks = earlier + whole + 0.5 * cue.has("half")
        self._relation, self._last_said = "", "length"

    def _on_junction(self, cue: Cue) -> None:
        is_near = cue.has("ahead", "front", "block")
        number, is_bare = (
            cue.number or (1 if is_near else None),
            not cue.has("junction", "corner") and len(cue.words) < 3,
        )
        if self._is_fixing and number and self._last_said == "turn" and len(self.drafts) > 1:
            earlier = self.drafts[-2]
            earlier.nth_turning, earlier.nth_junction = (number, None) if earlier.nth_turning else (None, number)
            return
        leg, is_count = self._ending, cue.has(*COUNTS[1:], "couple", "both") or cue.words[0] == "one"
        is_sided = cue.has("left", "right", "lefts", "rights")
        if self._relation in ("pass", "after", "near") and not (self._is_trailing and is_count):
            is_further = cue.has("next", "another", "more", "following") or number is None
            leg.passed = (
                leg.passed + (number or 1)
                if is_further or (is_count and not leg.counted)
                else max(leg.passed, number or 1)
            )
            leg.counted, leg.passed_are_turnings = True, is_sided
        elif number and self._relation == "along" and is_bare and self._turning is not None:
            leg.nth_turning = number
            self._begin(Draft(turn=self._turning))
        elif number:
            leg.nth_junction = number
        elif self._subject == "mark" and self._relation in ("along", "at") and self._last_said == "passed":
            self._move_to_corner()
        elif self._subject != "goal" and cue.has("junction", "corner"):
            leg.at_a_corner = True
        if is_sided:
            self._turning = -2 if cue.has("left", "lefts") else 2
        if is_near and self._is_setting_off and cue.has("ahead", "front"):
            self._leg.turn = 0
        if self._subject not in ("goal", "mark"):
            self._subject = "junction"
        self._relation = "crossed" if self._relation == "pass" else "at" if self._relation != "along" else ""

    def _move_to_corner(self) -> None:
        """ "There is a bank on the corner" is about the last turn, if nothing has been walked since."""
        mark = self._leg.passes.pop()
        leg = (
            self.drafts[-2]
            if len(self.drafts) > 1
            and not self._leg.has_length
            and not self._soon(_TURNS, unless=("stop",))
            and not self.drafts[-2].is_blank
            else self._leg
        )
        leg.until, self._last_said = mark, ""

    def _on_lights(self, cue: Cue) -> None:
        leg, number = self._ending, cue.number or 1
        if self._relation in ("pass", "after", "near") and not self._is_trailing:
            leg.lights_passed += number
            leg.passed += number
        elif self._relation == "crossed":
            leg.lights_passed += 1
        elif self._relation != "before":
            leg.to_lights, leg.lights_passed = True, max(leg.lights_passed, number - 1)

    def _on_end(self, cue: Cue) -> None:
        if self._relation != "before":
            self._ending.to_end = True
        self._relation = (
            "along"
            if self._soon(("street",), unless=("stop", "comma", *_RELATIONS, *_TURNS)) and not self._is_trailing
            else "at"
        )

    def _on_street(self, cue: Cue) -> None:
        name, leg, relation = self._named.streets[cue.index], self._leg, self._relation
        if relation in ("pass", "after", "near", "crossed"):
            self._ending.passed += relation != "crossed" and name not in self._ending.over and not self._ending.counted
            self._ending.over.append(name)
        elif self._subject == "goal" and relation == "along" and len(self.drafts) == 1 and leg.turn is None:
            self.goal_street = name
        elif relation == "onto" and leg.has_length and name != leg.street and not self._is_fixing:
            self._begin(Draft(turn=self._turning, street=name))
        elif relation in ("at", "until", "see") or (not relation and leg.has_length and leg.street):
            if name != self._ending.street:
                self._ending.until_street = name
            self._subject = "goal" if self._subject == "goal" else "junction"
        elif relation not in ("before", "beside"):
            if relation == "along" and self._turning is not None and name == leg.until_street:
                self._begin(Draft(turn=self._turning))
            self._leg.street = name if self._is_fixing else self._leg.street or name
            if self._is_setting_off and not leg.has_length and self._subject not in ("goal", "compass"):
                self._subject = "way"

    def _on_mark(self, cue: Cue) -> None:
        mark, relation = self._named.marks[cue.index], self._relation
        mark, self._early_side = replace(mark, side=self._early_side), None
        if self._subject == "goal" and relation in ("beside", "before", "after", "near", "pass", "at"):
            self.beside = self.beside or mark
            self._leg.passes += [mark] if relation in ("after", "near", "pass") else []
            return
        if (
            relation == "beside"
            and not self._is_trailing
            and not self._soon(_TURNS, unless=("stop",))
            and self._subject != "junction"
        ):
            self.beside = self.beside or mark
            return
        if relation in ("at", "until", "beside", "before", "near") or (self._is_trailing and relation == "see"):
            self._ending.until, self._last_said = mark, "until"
        else:
            (self._ending if relation == "after" else self._leg).passes.append(mark)
            self._last_said = "passed"
        self._subject = "mark"


def _side_of(cue: Cue) -> Side:
    return "left" if cue.has("left") else "right"
