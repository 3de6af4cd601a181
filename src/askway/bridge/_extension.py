"""Agreeing on Askway's extension, and its message of an exact action.

The offer lies in the content of `Init`, which FreeAskWorld's servers ignore. Only a server that was made an offer
accepts one, in its `ack`. So neither kind of original peer ever gets a message that it does not know.
"""

from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Field, StrictInt, StrictStr

from askway.bridge._wire import MAX_TEXT, Content, Message, PeerError, checked, notice, packet
from askway.core import Action, Ask, GoTo, Move, Step, Stop

VERSION = 1
Mode = Literal["observation", "ask", "original"]
_KEY = "askway"
_Text = Annotated[StrictStr, Field(max_length=MAX_TEXT)]


class Offer(Content):
    """`modes` are in the order of preference. A later version may name some that this one lacks."""

    versions: list[StrictInt]
    modes: list[StrictStr]
    seed: Annotated[StrictInt, Field(ge=-(2**63), lt=2**64)] | None = None

    @property
    def choice(self) -> Mode:
        known: dict[str, Mode] = {"observation": "observation", "ask": "ask"} if VERSION in self.versions else {}
        return next((known[name] for name in self.modes if name in known), "original")


class Wishes(Content):
    """The part of an agent's `task_defaults` that a server may ask for. None of it names a file or eases a score."""

    sight: Literal["labels", "captions", "features", "pixels"] | None = None
    world: Literal["graph", "3d"] | None = None
    views: Annotated[int, Field(ge=1, le=36)] | None = None


class Terms(Content):
    version: int = VERSION
    mode: Mode = "original"
    task_defaults: Wishes = Wishes()


def write_offer(modes: list[str], seed: int) -> Message:
    return packet("Init", {_KEY: Offer(versions=[VERSION], modes=modes, seed=seed).model_dump()} if modes else {})


def read_offer(content: object) -> Offer:
    if not isinstance(content, dict) or _KEY not in content:
        return Offer(versions=[], modes=[])
    return checked(Offer, content[_KEY], f"Init.{_KEY}")


def write_terms(terms: Terms) -> Message:
    accepted = {} if terms.mode == "original" else {_KEY: terms.model_dump(exclude_none=True)}
    return notice("ack", "Init") | accepted


def read_terms(ack: Message, offered: list[str]) -> Terms:
    terms = checked(Terms, ack.get(_KEY, {}), f"ack.{_KEY}")
    if terms.version != VERSION or terms.mode not in (*offered, "original"):
        raise PeerError(f"the server chose the mode {terms.mode} of version {terms.version}, which was not offered")
    return terms


class _Action(Content):
    kind: Literal["GoTo", "Step", "Move", "Ask", "Stop"]
    place: _Text | None = None
    step: Step | None = None
    forward_m: float = 0.0
    right_m: float = 0.0
    turn_rad: float = 0.0
    text: _Text | None = None
    object: _Text | None = None


def write_action(action: Action) -> Message:
    fields = {"step": action.value} if isinstance(action, Step) else asdict(action)
    content = checked(_Action, {"kind": type(action).__name__, **fields}, "Action")
    return packet("Action", content.model_dump(mode="json", exclude_unset=True))


def read_action(content: object) -> Action:
    match checked(_Action, content, "Action"):
        case _Action(kind="GoTo", place=str(place)):
            return GoTo(place)
        case _Action(kind="Step", step=Step() as step):
            return step
        case _Action(kind="Move") as move:
            return Move(move.forward_m, move.right_m, move.turn_rad)
        case _Action(kind="Ask", text=str(text)):
            return Ask(text)
        case _Action(kind="Stop", object=named):
            return Stop(named)
    raise PeerError("Action: a GoTo needs a place, a Step a step, and an Ask a text")
