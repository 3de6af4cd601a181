"""Turning a user's request into a checked plan, so that every mistake is found before any episode runs."""

import hashlib
import json
import logging
import platform
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any

from askway.agents import first_sight_checks
from askway.core import InputError, Observation, PrivilegedAgent, Stop
from askway.runs._cast import NO_PLAYER, Plugin, Role, as_text, check_settings, find_role
from askway.runs._channel import CHANNELS, Donors
from askway.runs._crew import Crew
from askway.runs._folder import PathLike
from askway.runs._records import FORMAT, Manifest, Settings
from askway.runs._stage import Assignment, Cast, Stage
from askway.tasks import GENERATED_EPISODES, Episode, EpisodeSet, Task

DEFAULT_AGENT = "scout"
_WEIGHTS = ("weights", "localizer_weights", "speaker_weights")
_MAX_PLAYS = 1_000_000
_log = logging.getLogger("askway")


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A run that is ready to play."""

    cast: Cast
    stage: Stage
    episodes: tuple[Episode, ...]
    manifest: Manifest

    def assignments(self, frames: int = 0) -> list[Assignment]:
        """Every play, in the order in which a finished run lists them. The first `frames` are illustrated."""
        settings = self.manifest.settings
        donors = Donors(self.episodes) if self.cast.channel == "swapped" else None
        seeds = range(settings.seed, settings.seed + settings.repeats)
        return [
            Assignment(episode, seed, donors.choose(episode, seed) if donors else (), with_frames=number < frames)
            for number, (seed, episode) in enumerate(product(seeds, self.episodes))
        ]

    def default_folder(self) -> Path:
        """A folder under ./runs whose name is the same whenever the run would be."""
        settings = self.manifest.settings
        digest = hashlib.sha256(json.dumps(self.manifest.identity, sort_keys=True).encode()).hexdigest()
        splits = {episode.split for episode in self.episodes}
        player = settings.agent if self.cast.agent else settings.guide
        words = [settings.task, *(splits if len(splits) == 1 else ()), player]
        names = [re.sub(r"\W+", "_", word.rpartition(":")[2])[:32] for word in words if word]
        return Path("runs", "-".join([*names, digest[:8]]))


def check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not 1 <= count <= _MAX_PLAYS:
            raise InputError(f"--{name} must be from 1 to {_MAX_PLAYS:,}, not {count}.")


def data_folder(task: Plugin, episodes: PathLike | None, data: PathLike | None) -> Path | None:
    if (episodes is None) != (data is None) and find_role("task", task).factory.episodes_name_scenes:
        raise InputError(
            "--episodes FILE and --data DIR go together: the file names houses that lie under the folder. "
            "Give both, or neither for generated houses."
        )
    return None if data is None else Path(data).expanduser()


def choose_cast(
    task: Plugin,
    agent: Plugin | None,
    guide: Plugin | None,
    *,
    settings: Mapping[str, object],
    data: Path | None,
    sight: str | None,
) -> Cast:
    """Load the three classes and check that every setting belongs to one of them, or is the run's `channel`."""
    task_role = find_role("task", task)
    if not task_role.factory.uses_agent and agent not in (None, DEFAULT_AGENT):
        raise InputError(f"No agent walks in the task {task_role.name}: it tests the guide. Leave out --agent.")
    guide = task_role.factory.default_guide if guide is None else guide
    agent_role = find_role("agent", DEFAULT_AGENT if agent is None else agent) if task_role.factory.uses_agent else None
    wanted = _task_defaults(agent_role, settings)
    sight = sight or wanted.get("sight")
    cast = Cast(
        task=task_role,
        agent=agent_role,
        guide=None if isinstance(guide, str) and guide.lower() == NO_PLAYER else find_role("guide", guide),
        settings={key: value for key, value in settings.items() if key != "channel"},
        task_defaults={key: wanted[key] for key in task_role.setting_names if key in wanted and key not in settings},
        data=data,
        sight=sight and sight.lower(),
        channel=str(settings.get("channel", "plain")).lower(),
    )
    if cast.guide and (knows := getattr(cast.guide.factory, "knows", None)) not in (None, task_role.factory.played_in):
        usual = task_role.factory.default_guide
        raise InputError(f"The guide {cast.guide.name} knows only {knows}. For {task_role.name}, use --guide {usual}.")
    check_settings(settings, cast.roles, others=("channel",))
    if cast.channel not in CHANNELS:
        raise InputError(f"There is no channel {cast.channel!r}. Use --set channel={'|'.join(CHANNELS)}.")
    if cast.channel != "plain" and not (cast.agent and cast.guide):
        raise InputError(f"channel={cast.channel} needs an agent and a guide who talk. Leave it out, or add --guide.")
    return cast


def _task_defaults(agent: Role | None, settings: Mapping[str, object]) -> Mapping[str, Any]:
    wanted = getattr(agent.factory, "task_defaults", {}) if agent else {}
    wanted = wanted(settings) if callable(wanted) else wanted
    if not isinstance(wanted, Mapping):
        raise InputError(f'task_defaults of the agent {_name(agent)} must be a dict, such as {{"views": 12}}.')
    return wanted


def _check_models_are_used(cast: Cast, stage: Stage) -> None:
    # scout's own parts use a model only to word a question.
    is_mute = _name(cast.agent) == DEFAULT_AGENT and not cast.guide and not {"navigate", "ask"} & cast.settings.keys()
    if cast.models.chosen and (is_mute or not stage.holds_a_model):
        players = " or ".join(f"the {role.kind} {role.name}" for role in (cast.agent, cast.guide) if role)
        spec = next(iter(cast.models.chosen.values())).spec
        raise InputError(
            f"Nothing in {players} would use the model {spec} here, so rules would play. "
            "Leave it out, or choose players or parts that use one (see docs/models.md)."
        )


class _Onlooker:
    """Keeps the first observation, and stops."""

    def reset(self, *, seed: int) -> None:
        pass

    def act(self, observation: Observation) -> Stop:
        self.observation = observation
        return Stop()


def _check_first_sight(stage: Stage, episode: Episode) -> None:
    """Trained parts learn only from an episode what kind of sight they are given, and may then refuse it."""
    checks = first_sight_checks(stage.agent)
    if checks or getattr(stage.guide, "is_trained", False):
        stage.task.play(episode, onlooker := _Onlooker(), stage.guide, seed=0)
        for check in checks:
            check(onlooker.observation)


def make_plan(
    cast: Cast,
    crew: Crew | None,
    *,
    episodes: PathLike | None,
    split: str | None,
    limit: int | None,
    seed: int,
    repeats: int,
) -> Plan:
    weights = {name: digest for name in _WEIGHTS if (digest := _weights_fingerprint(name, cast.settings.get(name)))}
    stage = Stage(cast)
    _check_models_are_used(cast, stage)
    if crew and (store := stage.task.house_store()):
        store.helpers = crew.idle
    chosen = episode_set(stage.task, episodes, split, seed, limit)
    played = chosen.episodes[:limit]
    if len(played) * repeats > _MAX_PLAYS:
        raise InputError(f"A run is limited to {_MAX_PLAYS:,} plays. Lower --limit or --repeats.")
    if cast.channel == "swapped" and len(played) < 2:
        raise InputError("channel=swapped takes answers from another episode, so it needs at least two. Raise --limit.")
    labels = dict(stage.task.prepare(played))
    stage.task.check_players(stage.agent, stage.guide)
    _check_first_sight(stage, played[0])
    cast = replace(cast, sight=labels["sight"])
    # A user's own agent may show the model pictures that it draws.
    is_blind = type(stage.agent).__module__.startswith("askway.") and cast.sight != "pixels"
    if is_blind and "vision_model" in cast.models.labels and "vision" in cast.models.chosen:
        raise InputError(f"With --sight {cast.sight} there are no images for --vision-model. Add --sight pixels.")
    fingerprints = {"episodes": chosen.fingerprint, "data": labels.pop("data"), **weights}
    sources = {"episodes": episodes, "data": cast.data}
    manifest = Manifest(
        format=FORMAT,
        settings=Settings(
            task=cast.task.name,
            agent=_name(cast.agent),
            guide=_name(cast.guide),
            model=cast.models.labels["model"],
            vision_model=cast.models.labels.get("vision_model"),
            seed=seed,
            repeats=repeats,
            limit=limit,
            split=split,
            set={key: as_text(value) for key, value in sorted({**cast.settings, **cast.models.settings}.items())},
            task_defaults={key: as_text(value) for key, value in cast.task_defaults.items()},
        ),
        labels={"sight": labels["sight"], "language": chosen.language, **cast.models.labels, **labels}
        | _player_labels(cast, stage),
        fingerprints=fingerprints,
        episodes=len(played),
        sources={name: str(Path(path).expanduser().resolve()) for name, path in sources.items() if path},
        versions=_versions(cast),
    )
    return Plan(cast=cast, stage=stage, episodes=played, manifest=manifest)


def episode_set(
    task: Task[Any], file: PathLike | None, split: str | None, seed: int = 0, limit: int | None = None
) -> EpisodeSet[Episode]:
    if file is not None:
        found = task.draw(Path(file).expanduser(), split=split, seed=seed, count=limit or GENERATED_EPISODES)
    elif split is not None:
        raise InputError("--split chooses among the splits of an --episodes file. Generated episodes have none.")
    else:
        found = task.generate(seed=seed, count=limit or GENERATED_EPISODES)
    if not found.episodes:
        raise InputError(f"{file or 'The task'} has no episodes. Check --episodes and --split.")
    (_, doubled), count = Counter((each.split, each.id) for each in found.episodes).most_common(1)[0]
    if count > 1:
        raise InputError(f"{file or 'The task'} has {count} episodes with the id {doubled}. Give each its own.")
    return found


def _name(role: Role | None) -> str:
    return role.name if role else NO_PLAYER


def _player_labels(cast: Cast, stage: Stage) -> dict[str, str]:
    privileges = {
        "agent": isinstance(stage.agent, PrivilegedAgent),
        "omniscient guide": getattr(stage.guide, "omniscient", False),
    }
    labels = {"privileged": " and ".join(name for name, held in privileges.items() if held) or "no"}
    if trained := getattr(stage.agent, "provenance", None):
        labels["trained"] = ", ".join(trained.values())
        if (sight := trained.get("sight")) != cast.sight and cast.sight != "pixels":
            _log.warning(f"These weights were trained on {sight}, and will do badly on {cast.sight}.")
    # `language` is about the episodes' words. Even in human episodes, what two programs say to each other is not.
    return labels | ({"dialog": "generated", "channel": cast.channel} if cast.agent and cast.guide else {})


def _weights_fingerprint(name: str, weights: object) -> str | None:
    """Weights that were trained further under the same name must not resume the old run."""
    if not isinstance(weights, str | Path):
        return None
    if not (path := Path(weights).expanduser()).exists():
        option = "--weights" if name == "weights" else f"--set {name}"
        raise InputError(f"There are no weights at {path}. Give {option} a file or a folder from `askway train`.")
    digest = hashlib.sha256()
    for file in filter(Path.is_file, [path, *sorted(path.rglob("*"))]):
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:16]


def _versions(cast: Cast) -> dict[str, str]:
    code = {f"{role.kind} code": digest for role in cast.roles if (digest := role.source_digest())}
    runs_weights = any(not model.is_served for model in cast.models.chosen.values())
    packages = ("askway", "numpy", "scipy", *(("torch", "transformers") if runs_weights else ()))
    return {name: version(name) for name in packages} | {"python": platform.python_version()} | code
