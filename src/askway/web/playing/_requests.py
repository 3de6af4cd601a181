"""What a participant can ask of the server."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

MOST_WORDS, MOST_CHARACTERS = 250, 2000


def _plain(text: str) -> str:
    """On one line, without the control characters that pasting can bring."""
    words = "".join(each for each in text if each.isspace() or not (each < " " or "\x7f" <= each <= "\x9f")).split()
    if not 0 < len(words) <= MOST_WORDS:
        raise ValueError(f"it needs 1 to {MOST_WORDS} words, and has {len(words)}")
    return " ".join(words)


_Angle = Annotated[float, Field(ge=-7, le=7)]
_Metres = Annotated[float, Field(ge=-2, le=2)]
_Mark = Literal[0, 1, 2, 3]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    # The page makes it up, and sends it again if it hears nothing.
    id: Annotated[str, Field(min_length=1, max_length=64)]


class Consent(_Request):
    kind: Literal["consent"]
    name: Annotated[str, Field(max_length=40), AfterValidator(_plain)]


class Plain(_Request):
    kind: Literal["ready", "unready", "withdraw"]


class Marks(_Request):
    kind: Literal["mark"]
    item: int
    relevance: _Mark
    rationality: _Mark


class InGame(_Request):
    game: int


class Go(InGame):
    kind: Literal["move"]
    place: Annotated[str, Field(max_length=64)]
    by: Literal["way", "plan", "room", "route"] = "way"


class Say(InGame):
    kind: Literal["say"]
    text: Annotated[str, Field(max_length=MOST_CHARACTERS), AfterValidator(_plain)]
    heading: _Angle = 0.0


class Stride(InGame):
    """A second in a town: it goes so far ahead and to the right of `heading`, and then faces that."""

    kind: Literal["step"]
    heading: _Angle
    ahead: _Metres = 0.0
    right: _Metres = 0.0


class Finish(InGame):
    kind: Literal["guess", "leave"]


class Rate(InGame):
    kind: Literal["rate"]
    score: Literal[1, 2, 3, 4, 5]


Request = Annotated[Consent | Plain | Marks | Go | Say | Stride | Finish | Rate, Field(discriminator="kind")]
