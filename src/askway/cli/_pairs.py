"""Reading the values of --set."""

import askway


def settings_from(pairs: list[str] | None) -> dict[str, str]:
    settings: dict[str, str] = {}
    for pair in pairs or []:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise askway.InputError(f"--set {pair!r} is not KEY=VALUE. Write it as in --set knowledge=shared.")
        if settings.setdefault(key, value) != value:
            raise askway.InputError(f"The setting {key} is given as both {settings[key]} and {value}. Keep one.")
    return settings
