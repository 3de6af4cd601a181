"""A game is the list of what happened in it. All else follows from that, so a restart finds it as it was."""

from dataclasses import dataclass, field
from typing import Any, Literal

Role = Literal["navigator", "guide"]
Outcome = Literal["arrived", "missed", "timeout", "left", "deserted", "fault"]
# Games that end so say nothing of their players. One is `deserted` if it is left after the partner has disappeared.
VOID = ("deserted", "fault")


@dataclass(frozen=True, slots=True)
class Event:
    """`at` is in seconds since 1970. `role` is None for what the server did.

    The kinds are `start`, `pause`, `end` and `rate`; `move`, `say` and `guess` in a house; `step` and `talk` in a town.
    """

    at: float
    role: Role | None
    kind: str
    data: dict[str, Any]


@dataclass(slots=True)
class Said:
    """A question and its answer. `nav_idx` is where in the path it was asked, and `gui_idx` the guide's last move."""

    nav_idx: int
    question: str
    heading_rad: float = 0.0
    answer: str | None = None
    gui_idx: tuple[int, int] = (-1, -1)


@dataclass(eq=False, kw_only=True)
class Game:
    """A role that is not among `people` is played by the program named `agent`, or in a town by passers-by.

    Attributes:
        guesses: For each, its index in `path` and how many turns came before it.
        ending: The outcome, and what was measured.
        ratings: The score that each role gave the other.
    """

    id: int
    kind: Literal["house", "town", "town_alone"]
    episode: str
    is_practice: bool
    people: dict[Role, int]
    agent: str | None = None
    is_excluded: bool = False

    events: list[Event] = field(default_factory=list)
    started_at: float | None = None
    paused_s: float = 0.0
    path: list[str] = field(default_factory=list)
    guide_at: str = ""
    guide_moves: list[dict[str, Any]] = field(default_factory=list)
    dialog: list[Said] = field(default_factory=list)
    guesses: list[tuple[int, int]] = field(default_factory=list)
    ending: dict[str, Any] = field(default_factory=dict)
    ratings: dict[Role, int] = field(default_factory=dict)

    @property
    def outcome(self) -> Outcome | None:
        return self.ending.get("outcome")

    @property
    def turn(self) -> Role:
        return "guide" if self.dialog and self.dialog[-1].answer is None else "navigator"

    def seconds(self, now: float) -> float:
        """How long it has been played for. The clock stands while the server is down."""
        return 0.0 if self.started_at is None else self.ending.get("at", now) - self.started_at - self.paused_s

    def role_of(self, person: int) -> Role:
        return next(role for role, each in self.people.items() if each == person)

    def apply(self, event: Event) -> None:
        self.events.append(event)
        data, last_move = event.data, len(self.guide_moves) - 1
        match event.kind, event.role:
            case "start", _:
                self.started_at, self.path, self.guide_at = event.at, [*data.get("path", ())], data.get("guide", "")
            case "pause", _:
                self.paused_s += data["seconds"]
            case "move", "navigator":
                self.path.append(data["place"])
            case "move", "guide":
                self.guide_at = data["place"]
                self.guide_moves.append(data)
            case "say", "navigator":
                self.dialog.append(Said(len(self.path) - 1, data["text"], data["heading"], gui_idx=(last_move, -1)))
            case "say", "guide":
                self.dialog[-1].answer, self.dialog[-1].gui_idx = data["text"], (self.dialog[-1].gui_idx[0], last_move)
            case "talk", _:
                self.dialog.append(Said(data["step"], data["question"], answer=data["answer"]))
            case "guess", _:
                self.guesses.append((len(self.path) - 1, len(self.dialog)))
            case "end", _:
                self.ending = data | {"at": event.at}
            case "rate", role if role:
                self.ratings[role] = data["score"]
