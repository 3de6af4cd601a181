"""Playing one episode and making its record, in whichever process."""

import traceback
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from askway.core import Guide, Trajectory
from askway.models import ModelError, OpenModel
from askway.runs._cast import Role, build_task
from askway.runs._channel import Reworded, Swapped
from askway.runs._journal import JournalWriter
from askway.runs._key_frames import ROOMS, STREETS, choose_frames, draw_strip
from askway.runs._model_choice import ModelChoice
from askway.runs._prompter import Followed, Prompter, Waiting
from askway.runs._records import Played, Record, RecordKey, defined_scores
from askway.runs._seeds import derive_seed
from askway.runs._tracks import record_tracks
from askway.tasks import Episode, Task

if TYPE_CHECKING:
    from askway.recording import Recorder


@dataclass(frozen=True, kw_only=True)
class Cast:
    """All that a worker needs to build its own task and players. `token` tells it when it already has."""

    task: Role
    agent: Role | None
    guide: Role | None
    settings: Mapping[str, object]
    data: Path | None
    sight: str | None
    channel: str = "plain"
    task_defaults: Mapping[str, object] = field(default_factory=dict)
    models: ModelChoice = field(default_factory=ModelChoice)
    concurrency: int = 1
    recorder: "Recorder | None" = None
    token: str = field(default_factory=lambda: uuid4().hex)

    @property
    def roles(self) -> list[Role]:
        return [role for role in (self.task, self.agent, self.guide) if role]


@dataclass(frozen=True, slots=True)
class Assignment:
    """One episode under one repeat's seed, with the episodes that a swapped channel may take answers from."""

    episode: Episode
    seed: int
    donors: tuple[Episode, ...] = ()
    with_frames: bool = False

    @property
    def key(self) -> RecordKey:
        return self.seed, self.episode.split, self.episode.id


class Stage:
    """A task and its players, built once and used for many episodes."""

    def __init__(
        self,
        cast: Cast,
        *,
        task: Task[Any] | None = None,
        opened: Mapping[str, OpenModel] | None = None,
        waiting: Waiting = nullcontext,
    ) -> None:
        """The task and the models are made anew, unless they are given."""
        self._prompter = prompter = Prompter(cast.models.open() if opened is None else opened, waiting)
        settings = {**cast.task_defaults, **cast.settings}
        self.task = build_task(cast.task, settings, data=cast.data, sight=cast.sight) if task is None else task
        self.agent: Any = cast.agent and cast.agent.build(cast.settings, models=prompter.models_for("agent"))
        self.guide: Any = cast.guide and cast.guide.build(cast.settings, models=prompter.models_for("guide"))
        self._channel, self._recorder = cast.channel, cast.recorder
        self._keeps_journal = any(role.takes_models for role in (cast.agent, cast.guide) if role)

    @property
    def holds_a_model(self) -> bool:
        """Whether a player or one of its parts has kept a model. One that only passes `models` on has not."""
        return bool(self._prompter.lent)

    def play(self, assignment: Assignment) -> Played:
        """The episode's record, which holds the error if anything raised. A model's or a disk's fault gets out."""
        self._prompter.begin()
        played = self._attempt(assignment)
        if isinstance(self._prompter.error, ModelError):
            raise self._prompter.error
        if self._recorder:
            self._recorder.record(self.task, assignment.episode, played.record.trajectory, played.record.scores)
        journal, usage = self._prompter.journal, dict(sorted(self._prompter.usage.items()))
        record = played.record.model_copy(update={"usage": usage or None})
        return played._replace(record=record, journal=journal.finish() if journal else b"")

    def _attempt(self, assignment: Assignment) -> Played:
        try:
            guide, donor = self._guide_for(assignment)
            if assignment.with_frames and self._keeps_journal:
                self._prompter.journal = JournalWriter()
            trajectory = self._trajectory(assignment.episode, guide, assignment.seed)
            record = record_of(self.task, assignment, trajectory, donor=donor)
            record.model_dump_json()  # Text that can't be stored must fail its own episode, not the writer.
            return self._illustrated(record, assignment)
        except ModelError:
            raise
        except (Exception, SystemExit) as error:
            trace = "".join(traceback.format_exception(error, limit=-8))
            return failure(self.task, assignment, f"{type(error).__name__}: {error}", trace)

    def _illustrated(self, record: Record, assignment: Assignment) -> Played:
        if (scenery := self.task.scenery(assignment.episode)) is None:
            return Played(record)
        if not assignment.with_frames:
            return Played(record, credits=scenery.renderer.scene.credits)
        trajectory, tracks = record.trajectory, b""
        if moments := scenery.moments(trajectory):
            chart, weather = self.task.chart(assignment.episode), getattr(scenery, "conditions", "clear")
            tracks = record_tracks(trajectory, chart, moments, weather).model_dump_json().encode()
        frames = choose_frames(trajectory, STREETS if moments else ROOMS)
        strip, credits = draw_strip(scenery, trajectory, frames), scenery.renderer.scene.credits
        return Played(record.model_copy(update={"frames": frames}), strip, credits, tracks=tracks)

    def _trajectory(self, episode: Episode, guide: Guide | None, seed: int) -> Trajectory:
        prompter = self._prompter
        prompter.seed = derive_seed(seed, episode.id)
        agent = Followed(self.agent, prompter.journal) if self.agent is not None and prompter.journal else self.agent
        trajectory = self.task.play(episode, agent, guide, seed=prompter.seed)
        if prompter.error:
            raise prompter.error  # A player caught it, and played on without its model.
        return trajectory

    def _guide_for(self, assignment: Assignment) -> tuple[Guide | None, str | None]:
        if self._channel == "plain":
            return self.guide, None
        if self._channel == "reworded":
            return Reworded(self.guide), None
        for donor in assignment.donors:
            try:
                dialog = self._trajectory(donor, self.guide, assignment.seed).dialog
            except Exception as error:
                error.add_note(f"This was raised in the donor episode {donor.id}.")
                raise
            if dialog:
                return Swapped([turn.answer for turn in dialog]), donor.id
        return Swapped([]), None


def failure(task: Task[Any], assignment: Assignment, error: str, trace: str | None = None) -> Played:
    """The record of an episode that could not be played."""
    standstill = task.standstill(assignment.episode)
    return Played(record_of(task, assignment, standstill, error=_storable(error), traceback=trace and _storable(trace)))


def _storable(text: str) -> str:
    shortened = text if len(text) <= 8000 else f"{text[:4000]} [...] {text[-4000:]}"
    return shortened.encode(errors="backslashreplace").decode()


def record_of(task: Task[Any], assignment: Assignment, trajectory: Trajectory, **notes: Any) -> Record:
    episode = assignment.episode
    chart = task.chart(episode)
    return Record(
        id=episode.id,
        seed=assignment.seed,
        split=episode.split,
        scene=episode.scene,
        scores=defined_scores(task.measure(episode, trajectory)),
        instruction=episode.instruction,
        history=episode.history,
        reference=chart.reference,
        goals=chart.goals,
        route=chart.route,
        trajectory=trajectory,
        **notes,
    )
