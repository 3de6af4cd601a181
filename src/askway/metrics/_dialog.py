"""How well the players talked."""

import re

LOCALIZATION_RADII_M = (0, 3, 5, 10)
_CODE = re.compile(
    r"""
    \d+\.\d+ | \d+\s*(°|deg(ree)?s?\b|rad(ian)?s?\b|o['\u2019]?\s*clock\b|cm\b|centimet\w+)  # too fine
    | \b(?!\d+(st|nd|rd|th|m|ft|s)\b|3d\b)(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]+\b | \d{5,}         # an id
    | \b(node|viewpoint|waypoint|id)\W{0,2}\d+ | -?\d+\s*,\s*-?\d+
    | \w*[_{}\[\]<>|\\\x00-\x08\x0e-\x1f]\w*                                                  # markup
    """,
    re.VERBOSE | re.IGNORECASE,
)


def code_in(text: str) -> str | None:
    """The first piece of a turn that is not plain speech: an id, a coordinate, an angle, a decimal or markup."""
    return found.group() if (found := _CODE.search(text)) else None


def plain_speech(text: str) -> str:
    """A model's turn on one line, or a `ValueError` that tells the model what to change."""
    if code := code_in(text):
        raise ValueError(f"leave out {code!r}: use plain words, with no codes, angles or decimals")
    if not any(character.isalpha() for character in text):
        raise ValueError("say it in words")
    return " ".join(text.split())


def dialog_efficiency(turns: int, human_turns: int, human_places: int) -> float:
    """The factor by which the DialNav challenge weighs success: 1 until the agent asks more than the human did."""
    spare_turns = human_places - human_turns
    if spare_turns <= 0:
        return 0.0
    return 1 - min(max(turns - human_turns, 0) / spare_turns, 1.0)


def localization_accuracy(error_m: float) -> dict[str, float]:
    """Whether a guess is within each radius of the Where Are You evaluator, the radius itself included."""
    return {f"acc_{radius}m": float(error_m <= radius) for radius in LOCALIZATION_RADII_M}
