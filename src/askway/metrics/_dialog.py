"""How well the players talked."""

LOCALIZATION_RADII_M = (0, 3, 5, 10)


def dialog_efficiency(turns: int, human_turns: int, human_places: int) -> float:
    """The factor by which the DialNav challenge weighs success: 1 until the agent asks more than the human did."""
    spare_turns = human_places - human_turns
    if spare_turns <= 0:
        return 0.0
    return 1 - min(max(turns - human_turns, 0) / spare_turns, 1.0)


def localization_accuracy(error_m: float) -> dict[str, float]:
    """Whether a guess is within each radius of the Where Are You evaluator, the radius itself included."""
    return {f"acc_{radius}m": float(error_m <= radius) for radius in LOCALIZATION_RADII_M}
