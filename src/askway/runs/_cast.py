"""Who plays a run: finding the task, agent and guide, and giving each its settings."""

import difflib
import hashlib
import inspect
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from askway.agents import AGENTS
from askway.core import (
    Agent,
    Guide,
    InputError,
    Locator,
    configure,
    load_plugin,
    plugin_names,
    setting_names,
    takes_models,
)
from askway.guides import GUIDES
from askway.tasks import TASKS, Task

Plugin = str | type[Any]
"""A known name, `package.module:Class`, or the class itself."""

NO_PLAYER = "none"
_ASKING = "asking/"
_BUILT_IN = {"task": TASKS, "agent": AGENTS, "guide": GUIDES}
# The runner gives these to the task itself, from the options of the same names.
_TASK_OPTIONS = ("data", "sight")


@dataclass(frozen=True)
class Role:
    """A task, agent or guide class, under the name that runs record."""

    kind: str
    name: str
    factory: type[Any]

    @property
    def setting_names(self) -> list[str]:
        with _blaming(self.kind, self.name):
            names = setting_names(self.factory)
        return [name for name in names if self.kind != "task" or name not in _TASK_OPTIONS]

    @property
    def takes_models(self) -> bool:
        with _blaming(self.kind, self.name):
            return takes_models(self.factory)

    def build(self, settings: Mapping[str, object], **options: object) -> Any:
        """An instance, given those of `settings` that it has."""
        own = {name: settings[name] for name in self.setting_names if name in settings}
        with _blaming(self.kind, self.name):
            return configure(self.factory, own | options)

    def source_digest(self) -> str | None:
        """A hash of the file that defines the class, if it has one."""
        file = getattr(inspect.getmodule(self.factory), "__file__", None)
        return hashlib.sha256(Path(file).read_bytes()).hexdigest()[:16] if file and Path(file).is_file() else None


def load_class(kind: str, plugin: Plugin) -> type[Any]:
    if isinstance(plugin, type):
        return plugin
    if not isinstance(plugin, str):
        raise InputError(
            f"The {kind} is an instance of {type(plugin).__name__}. Pass the class, with its arguments as settings, "
            "so that the run can record them and each worker can build its own."
        )
    if kind == "agent" and plugin.lower().startswith(_ASKING):
        from askway.agents.asking import asking

        return asking(load_class(kind, plugin[len(_ASKING) :]))
    search_current_directory(plugin)
    with _blaming(kind, plugin):
        return load_plugin(kind, plugin, _BUILT_IN[kind])


def find_role(kind: str, plugin: Plugin) -> Role:
    """Load a plug-in and check that it can fill the role."""
    factory, name = load_class(kind, plugin), as_text(plugin)
    role = Role(kind, name.lower() if name.lower().removeprefix(_ASKING) in _BUILT_IN[kind] else name, factory)
    protocols, needs = {
        "task": ((Task,), "derive from askway.tasks.Task"),
        "agent": ((Agent,), "have the methods reset(*, seed) and act(observation)"),
        "guide": ((Guide, Locator), "have the methods reset(briefing, *, seed) and answer(question)"),
    }[kind]
    if not issubclass(role.factory, protocols):
        raise InputError(f"{role.name} cannot be the {kind}: it must {needs}. See docs/plugins.md.")
    return role


def as_text(value: object) -> str:
    """A setting or a plug-in as it would be typed on the command line."""
    if isinstance(value, type):
        from askway.agents.asking import agent_within

        agent = agent_within(value)
        return _ASKING + as_text(agent) if agent else f"{value.__module__}:{value.__qualname__}"
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Listing:
    """A task, agent or guide that has a name. `settings` holds each one's default, as --set would take it."""

    kind: str
    name: str
    summary: str
    settings: Mapping[str, str]


def known_plugins() -> list[Listing]:
    """Askway's own tasks, agents and guides, and those that installed packages add."""
    return [_listing(kind, name) for kind, built_in in _BUILT_IN.items() for name in plugin_names(kind, built_in)]


def _listing(kind: str, name: str) -> Listing:
    try:
        role = find_role(kind, name)
        keys = role.setting_names
    except InputError as error:
        return Listing(kind, name, str(error), {})
    parameters = inspect.signature(role.factory).parameters
    defaults = {key: parameters[key].default for key in keys}
    shown = {
        key: "(required)" if value is inspect.Parameter.empty else as_text(value) for key, value in defaults.items()
    }
    return Listing(kind, name, (inspect.getdoc(role.factory) or "").partition("\n")[0], shown)


def search_current_directory(name: object) -> None:
    """Let `module:Class` be found beside the user, without shadowing any installed package."""
    if isinstance(name, str) and ":" in name and (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)


def check_settings(settings: Mapping[str, object], roles: list[Role], *, others: tuple[str, ...] = ()) -> None:
    """Refuse any key that neither one of the roles nor the run itself (`others`) has."""
    owned = {f"{role.kind} {role.name}": role.setting_names for role in roles}
    if "weights" in settings and not any("weights" in names for names in owned.values()):
        agent = next((f"The agent {role.name}" for role in roles if role.kind == "agent"), "A task")
        raise InputError(f"{agent} takes no weights. Leave out --weights.")
    if others:
        owned["the run"] = list(others)
    valid = [name for names in owned.values() for name in names]
    for key, value in settings.items():
        search_current_directory(value)
        if key not in valid:
            hint = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(key, valid, n=1))
            if key in _TASK_OPTIONS:
                hint = f" Use --{key} instead."
            listed = "; ".join(f"{owner}: {', '.join(names) or '(none)'}" for owner, names in owned.items())
            raise InputError(f"There is no setting {key!r}.{hint} The settings are, for {listed}.")


def build_task(
    role: Role, settings: Mapping[str, object], *, data: Path | None = None, sight: str | None = None
) -> Task[Any]:
    task: Task[Any] = role.build(settings, data=data, sight=sight)
    return task


def describe_error(error: BaseException) -> str:
    """An exception in one line, with the place where it was raised."""
    frames = traceback.extract_tb(error.__traceback__)
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"


@contextmanager
def _blaming(kind: str, name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"The {kind} {name} cannot be built: {describe_error(error)}.") from error
