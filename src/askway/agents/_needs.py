"""What an agent says that it needs, through the optional attributes of docs/plugins.md."""

from collections.abc import Callable

from askway.core import Agent, Observation


def needs_labels_in_towns(agent: Agent | None) -> bool:
    return getattr(agent, "needs_labels_in_towns", False)


def needs_words(agent: Agent | None) -> bool:
    """On a graph. One that cannot make out a town from pixels is taken to need them, unless it says otherwise."""
    return getattr(agent, "needs_words", needs_labels_in_towns(agent))


def first_sight_checks(agent: Agent | None) -> list[Callable[[Observation], None]]:
    """Each raises `InputError` if the agent, or its questioner, cannot play with such observations."""
    return [check for name in ("check_task", "check_questioner") if (check := getattr(agent, name, None))]
