"""The options of a town that is to be drawn."""

from typing import Any

import askway
from askway.cli._options import settings_from

_SETTINGS = {"people": int, "cars": int, "town_size": int, "layout": str}


def town_from(source: str, hour: float | None, weather: str | None, pairs: list[str] | None) -> dict[str, Any]:
    """The arguments of `open_town`, or none if the user has set nothing."""
    from askway.runs._records import TOWN_NAME

    given = {"hour": hour, "weather": weather and weather.lower()}
    options: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    for key, text in settings_from(pairs).items():
        if key not in _SETTINGS:
            raise askway.InputError(f"A town has no setting {key!r}. Choose among {', '.join(_SETTINGS)}.")
        try:
            options[key] = _SETTINGS[key](text)
        except ValueError:
            raise askway.InputError(f"{key} must be a whole number, not {text!r}.") from None
    if not options:
        return {}
    if not (town := TOWN_NAME.fullmatch(source)):
        raise askway.InputError(f"--hour, --weather and --set are for a town such as town-7, not {source}.")
    return {"seed": int(town[1]), **options}
