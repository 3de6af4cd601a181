"""The conformance check for users' agents."""

import copy
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from askway.core import Action, Agent, Ask, InputError, Observation, PrivilegedAgent, RuleError
from askway.runs._cast import Plugin, describe_error, load_class
from askway.runs._crew import LocalWorker, never_arrived
from askway.runs._plan import choose_cast
from askway.runs._seeds import derive_seed
from askway.runs._stage import Cast, Stage
from askway.tasks import Episode

_EPISODES = 4


@dataclass(frozen=True)
class Finding:
    """One thing that was checked. `passed` is None where it could not be."""

    name: str
    passed: bool | None
    detail: str


@dataclass(frozen=True)
class Conformance:
    """What `check_agent` found. It is true if everything passed, so `assert check_agent(MyAgent)` is a test."""

    agent: str
    findings: tuple[Finding, ...]
    privileged: bool = False

    @property
    def passed(self) -> bool:
        return all(finding.passed is not False for finding in self.findings)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        marks = {True: "ok", False: "FAILED", None: "skipped"}
        lines = [f"{marks[each.passed]:8}{each.name}: {each.detail}" for each in self.findings]
        status = (
            "yes, it has `reveal`, and its runs will say so" if self.privileged else "no, it sees only observations"
        )
        verdict = "conforms" if self.passed else "does not conform"
        return "\n".join([*lines, f"{'note':8}privileged: {status}", f"{self.agent} {verdict}."])


_CHECKS = {
    "protocol": "it has reset(*, seed) and act(observation), and plays without raising",
    "legal actions": "every action was one that the observation allowed",
    "word limit": "every question was plain text within the limit",
    "without a guide": "it keeps to the rules when it may never ask",
    "determinism": "a new instance repeats an episode exactly under the same seed",
    "reset": "earlier episodes do not change how it plays a later one",
    "other processes": "it plays the same in a worker process",
}


def check_agent(
    agent: Plugin | Agent,
    *,
    task: Plugin = "dialnav",
    sight: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> Conformance:
    """Play a few generated episodes with an agent, and report whether it keeps to the protocol and the rules.

    Args:
        agent: A name, `package.module:Class`, a class, or an instance, of which copies are played.
        task: The task whose episodes, rules and usual guide are used.
        sight: What the agent sees, as in `run`.
        settings: Arguments for the constructors, as in `run`.
    """
    plugin = agent if isinstance(agent, str | type) else type(agent)
    factory = load_class("agent", plugin)
    name = plugin if isinstance(plugin, str) else plugin.__name__
    if missing := [method for method in ("reset", "act") if not callable(getattr(factory, method, None))]:
        return _conclude(name, {"protocol": f"it has no method {' or '.join(missing)}"}, checked=[])
    cast = choose_cast(task, plugin, None, settings=settings or {}, data=None, sight=sight)
    if cast.agent is None:
        raise InputError(f"No agent walks in the task {cast.task.name}. Check the agent on another.")
    trial = _Trial(cast, None if plugin is agent else agent)
    episodes = trial.episodes()
    privileged = issubclass(factory, PrivilegedAgent)
    faults: dict[str, str] = {}
    try:
        alone = _afresh(trial, episodes)
    except _Fault as fault:
        faults[fault.check] = str(fault)
        return _conclude(name, faults, checked=["protocol"], privileged=privileged)
    checked = list(_CHECKS)
    try:
        # A task with no guide has been played that way already.
        for episode in episodes if cast.guide else ():
            trial.play(trial.new_agent(), episode, guided=False)
    except _Fault as fault:
        faults["without a guide"] = f"{fault}. With no guide, can_ask is false and no answer comes."
    for check, cure, replay in _REPLAYS:
        try:
            difference = _first_difference(trial, replay, episodes, alone)
        except _Unchecked:
            checked.remove(check)
            continue
        if difference:
            faults[check], checked = f"{difference}. {cure}", checked[: checked.index(check)]
            break
    return _conclude(name, faults, checked=checked, privileged=privileged)


def _conclude(name: str, faults: Mapping[str, str], *, checked: Sequence[str], privileged: bool = False) -> Conformance:
    reason = "mend the failure first" if faults else "it cannot be sent to one, so it can run with one worker only"

    def finding(check: str) -> Finding:
        if check in faults:
            return Finding(check, False, faults[check])
        return Finding(check, True, _CHECKS[check]) if check in checked else Finding(check, None, reason)

    return Conformance(name, tuple(map(finding, _CHECKS)), privileged)


class _Fault(Exception):
    def __init__(self, detail: str, check: str = "protocol") -> None:
        super().__init__(detail)
        self.check = check


class _Unchecked(Exception):
    """The agent cannot be sent to another process."""


class _Watched:
    """Passes everything on to an agent, and keeps its actions."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self.actions: list[Action] = []
        self.asked_in_turn = False
        if isinstance(agent, PrivilegedAgent):
            self.reveal = agent.reveal

    def reset(self, *, seed: int) -> None:
        self._agent.reset(seed=seed)

    def act(self, observation: Observation) -> Action:
        self.actions.append(self._agent.act(observation))
        self.asked_in_turn = isinstance(self.actions[-1], Ask) and observation.can_ask
        return self.actions[-1]


class _Trial:
    """A task and its guide, against which agents are played."""

    def __init__(self, cast: Cast, instance: object) -> None:
        self.cast, self.instance = cast, instance
        self._stage = Stage(replace(cast, agent=None))

    def episodes(self) -> Sequence[Episode]:
        """Some in one house and some in others, since state can leak either way."""
        task = self._stage.task
        many = task.generate(seed=0, count=24).episodes
        episodes = list({each.id: each for each in (*many[: _EPISODES - 1], many[-1])}.values())
        task.prepare(episodes)
        task.check_players(self.new_agent(), self._stage.guide)
        return episodes

    def new_agent(self) -> Any:
        assert self.cast.agent is not None
        if self.instance is None:
            return self.cast.agent.build(self.cast.settings)
        try:
            return copy.deepcopy(self.instance)
        except Exception as error:
            raise InputError(f"Cannot copy the agent ({error}). Pass its class and settings instead.") from error

    def play(self, agent: Agent, episode: Episode, *, guided: bool = True) -> list[Action]:
        watched = _Watched(agent)
        try:
            guide = self._stage.guide if guided else None
            self._stage.task.play(episode, watched, guide, seed=derive_seed(0, episode.id))
        except RuleError as error:
            check = "word limit" if watched.asked_in_turn else "legal actions"
            raise _Fault(f"in episode {episode.id}, {error}", check) from error
        except Exception as error:
            raise _Fault(f"episode {episode.id} raised {describe_error(error)}") from error
        return watched.actions


def _afresh(trial: _Trial, episodes: Sequence[Episode]) -> list[list[Action]]:
    return [trial.play(trial.new_agent(), episode) for episode in episodes]


def _in_a_row(trial: _Trial, episodes: Sequence[Episode]) -> list[list[Action]]:
    agent = trial.new_agent()
    trial.play(agent, episodes[-1])
    return [trial.play(agent, episode) for episode in episodes]


def _elsewhere(trial: _Trial, episodes: Sequence[Episode]) -> list[list[Action]]:
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    with LocalWorker({"PYTHONHASHSEED": hash_seed}) as worker:
        played = worker.submit(_rebuild_and_play, trial.cast, trial.instance, episodes)
        try:
            return played.result()
        except Exception as error:
            if never_arrived(error):
                raise _Unchecked from error
            raise _Fault(f"a worker could not play it: {type(error).__name__}: {error}") from error


def _rebuild_and_play(cast: Cast, instance: object, episodes: Sequence[Episode]) -> list[list[Action]]:
    return _afresh(_Trial(cast, instance), episodes)


_Replay = Callable[[_Trial, Sequence[Episode]], list[list[Action]]]
_REPLAYS: tuple[tuple[str, str, _Replay], ...] = (
    ("determinism", "Take all randomness from the seed given to reset, and keep no state on the class.", _afresh),
    ("reset", "Make reset forget everything about the last episode.", _in_a_row),
    ("other processes", "Does it loop over a set of strings? Their order differs between processes.", _elsewhere),
)


def _first_difference(
    trial: _Trial, replay: _Replay, episodes: Sequence[Episode], expected: list[list[Action]]
) -> str | None:
    try:
        replayed = replay(trial, episodes)
    except _Fault as fault:
        return str(fault)
    for episode, before, after in zip(episodes, expected, replayed, strict=True):
        for number, (first, second) in enumerate(zip_longest(before, after), 1):
            if first != second:
                return f"action {number} of episode {episode.id} was {first!r} at first, and {second!r} when replayed"
    return None
