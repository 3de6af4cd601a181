"""The task itself: its settings, and how its episodes are played and scored."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field, PositiveInt
from pydantic_core import to_json

from askway.agents import needs_labels_in_towns
from askway.core import Agent, Guide, InputError, PrivilegedAgent, RuleError, Rules, Trajectory, Visit, play
from askway.guides.passers_by import PassersBy
from askway.tasks._embodied import Noisy
from askway.tasks._task import Chart, Episode, EpisodeSet, Scenery, Scores, Task
from askway.tasks.inquiry import _submissions
from askway.tasks.inquiry._episode import MAX_WORDS, InquiryEpisode, TownKey, briefing, errand
from askway.tasks.inquiry._episode_files import read_episodes
from askway.tasks.inquiry._generating import EPISODES_PER_TOWN, episodes_in_towns
from askway.tasks.inquiry._measures import measure_visit
from askway.tasks.inquiry._plans import town_plan
from askway.tasks.inquiry._robot import Robot
from askway.tasks.inquiry._scenery import TownScenery
from askway.tasks.inquiry._towns import Towns
from askway.worlds import CameraSight
from askway.worlds.town import Conditions, Layout
from askway.worlds.town.visit import Host, TownWorld, length_m

_Share = Annotated[float, Field(ge=0, le=1)]
_LABELLED = (
    "success_m",
    "max_steps",
    "instructions",
    "informer",
    "vague_rate",
    "wrong_rate",
    "unknown_rate",
    "hour",
    "weather",
    "layout",
    "town_size",
)


@dataclass(kw_only=True, eq=False)
class Inquiry(Towns, Robot, Noisy, Task[InquiryEpisode]):
    """Find a shop in a living town from a passer-by's directions, asking others on the way.

    Attributes:
        success_m: How near the spot just outside the shop's door the robot must stop, if it does not go in.
        instructions: With "swapped", a control, each episode has another's directions to its own shop's name. With
            "asked" it has none, and the first question is free: so a model can give the first directions too.
        informer: If false, nobody stands by at the start, so the robot must first find someone to ask.
        vague_rate: With `wrong_rate` and `unknown_rate`, the shares of people who are vague about the last part, get
            a turn wrong, or do not know. They hold for the first directions and for the guide.
        hour: With `weather`, that of all episodes, instead of their own.
    """

    name: ClassVar[str] = "inquiry"
    version: ClassVar[int] = 1
    default_guide: ClassVar[str] = "passers-by"
    played_in: ClassVar[str] = "towns"
    episodes_name_scenes: ClassVar[bool] = False

    data: Path | None = None
    sight: CameraSight | None = None
    success_m: Annotated[float, Field(ge=0.5, le=10)] = 2.0
    max_steps: Annotated[PositiveInt, Field(le=5000)] = 100
    instructions: Literal["own", "swapped", "asked"] = "own"
    informer: bool = True
    vague_rate: _Share = 0.25
    wrong_rate: _Share = 0.1
    unknown_rate: _Share = 0.1
    layout: Layout | None = None
    town_size: Annotated[int, Field(ge=4, le=16)] = 5
    hour: Annotated[float, Field(ge=0, lt=24)] | None = None
    weather: Conditions | None = None
    _plan: tuple[TownKey, Chart] | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        if self.data is not None:
            raise InputError("Towns are generated, so inquiry reads no data folder. Leave out --data.")
        if not self.informer and self.instructions != "asked":
            raise InputError("With informer=false, nobody gives the first directions. Add --set instructions=asked.")

    def read(self, file: Path, *, split: str | None = None) -> EpisodeSet[InquiryEpisode]:
        if split is not None:
            raise InputError(f"{file} has only one split. Leave out --split.")
        episodes, language = read_episodes(file, self._usual_host)
        for key in (each.town for each in episodes):
            if self.layout not in (None, key.layout) or self.town_size not in (Inquiry.town_size, key.size):
                raise InputError(f"{file} has a {key.layout} town of size {key.size}. Leave out layout and town_size.")
        if self.instructions == "swapped" and len(episodes) == 1:
            raise InputError(f"instructions=swapped needs two episodes, and {file} has one. Leave it out.")
        half = len(episodes) // 2
        return self._episode_set(episodes, [*episodes[half:], *episodes[:half]], language)

    def generate(self, *, seed: int, count: int) -> EpisodeSet[InquiryEpisode]:
        speaker = PassersBy(vague_rate=self.vague_rate, wrong_rate=self.wrong_rate, unknown_rate=self.unknown_rate)
        series = episodes_in_towns(self._usual_host, speaker, seed=seed, layout=self.layout, size=self.town_size)
        # Shifting by a town's worth takes each set of directions from another town.
        shift = EPISODES_PER_TOWN if self.instructions == "swapped" else 0
        made = list(islice(series, count + shift))
        return self._episode_set(made[:count], made[shift:], "generated")

    def prepare(self, episodes: Sequence[InquiryEpisode]) -> Mapping[str, str]:
        longest_m, speed_m_s = max(length_m(np.array(each.route)) for each in episodes), self.rig.body.forward_m
        if longest_m > speed_m_s * self.max_steps and speed_m_s < Robot().rig.body.forward_m:
            raise InputError(
                f"At {speed_m_s:.2f} m/s the robot cannot walk a route of {longest_m:.0f} m in {self.max_steps} steps. "
                f"Use --set max_steps={math.ceil(2 * longest_m / speed_m_s)} or so."
            )
        if self.rig.body.radius_m > Robot().rig.body.radius_m:
            for episode in episodes:
                self._check_reach(episode)
        # A crowd that does not fit or a renderer that cannot start must stop the run now, not fail every episode.
        self.scenery(episodes[0])
        return {
            "sight": self.sight or "labels",
            "data": self._files_digest(),
            **self.scoring_labels(),
            **self._noise_labels(),
        }

    def scoring_labels(self) -> Mapping[str, str]:
        changed = {
            name: str(getattr(self, name)) for name in _LABELLED if getattr(self, name) != getattr(Inquiry, name)
        }
        return changed | self._town_labels() | self._robot_labels()

    def check_players(self, agent: Agent | None, guide: Guide | None) -> None:
        if self.sight == "pixels" and needs_labels_in_towns(agent):
            raise InputError("This agent has no model that reads signs or finds kerbs in pictures. Use --sight labels.")
        if self.instructions == "asked" and guide is None:
            raise InputError("With instructions=asked, nobody would give directions. Leave out --guide none.")

    def world(self, episode: InquiryEpisode, *, seed: int = 0) -> TownWorld:
        """The episode's world, for stepping by hand. Making another in the same town ends this one."""
        return self._world(episode, self.sight or "labels", seed)

    def play(self, episode: InquiryEpisode, agent: Agent, guide: Guide | None, *, seed: int) -> Trajectory:
        world = self.world(episode, seed=seed)
        agent.reset(seed=seed)
        if isinstance(agent, PrivilegedAgent) and (reveal := getattr(agent, "reveal_people", None)):
            reveal(world.approach)
        if guide is not None:
            # With the episode's own seed, whoever gave the first directions would give them again.
            told = briefing(self._own_host(episode).town, episode.goal, episode.instruction)
            guide.reset(told, seed=episode.occasion.seed)
        return play(world, agent, guide, instruction=episode.instruction, rules=Rules(self.max_steps, MAX_WORDS))

    def standstill(self, episode: InquiryEpisode) -> Trajectory:
        return Trajectory((Visit(episode.occasion.start, collided=False),), stopped=False)

    def measure(self, episode: InquiryEpisode, trajectory: Trajectory) -> Scores:
        town, free = self._own_host(episode).town, int(self.instructions == "asked")
        return measure_visit(episode, trajectory, town, success_m=self.success_m, free_questions=free)

    def chart(self, episode: InquiryEpisode) -> Chart:
        return replace(self.floor_plan(episode), route=tuple((x, y, 0.0) for x, y in episode.route))

    def floor_plan(self, episode: InquiryEpisode) -> Chart:
        if self._plan is None or self._plan[0] != episode.town:
            self._plan = episode.town, town_plan(self._own_host(episode).town)
        return self._plan[1]

    def scenery(self, episode: InquiryEpisode) -> Scenery:
        # The world first, which refuses too large a crowd before its bodies are made.
        world, view = self._world(episode, None), self._own_host(episode).view(episode.occasion.hour)
        return TownScenery(view.renderer, self.rig, view, world, episode.occasion.conditions)

    def read_predictions(self, file: Path, episodes: Sequence[InquiryEpisode]) -> list[Trajectory]:
        """Each walk is lived through again, and ends at the first person or car that it hits."""
        trajectories = []
        for episode, claimed in zip(episodes, _submissions.read_submission(file, episodes), strict=True):
            world = self._world(episode, None)
            try:
                _submissions.check_walk(world, claimed, self.max_steps)
                world.replay(claimed)
            except RuleError as error:
                raise InputError(f"{file}, episode {episode.id}: {error}. Check the walk and the --set.") from None
            asked = tuple(turn for turn in claimed.dialog if turn.decision < len(world.path))
            trajectories.append(Trajectory(tuple(world.path), asked, stopped=claimed.stopped and not world.ended))
        return trajectories

    def submission(self, played: Sequence[tuple[Episode, Trajectory]]) -> object:
        return _submissions.submission(played)

    def _usual_host(self, key: TownKey) -> Host:
        """Episodes and their routes are the same whichever robot plays them."""
        return self._host(key, Robot().rig.body.radius_m)

    def _own_host(self, episode: InquiryEpisode) -> Host:
        return self._host(episode.town, self.rig.body.radius_m)

    def _world(self, episode: InquiryEpisode, sight: CameraSight | None, seed: int = 0) -> TownWorld:
        host, goal = self._own_host(episode), episode.route[-1]
        return TownWorld(
            host,
            episode.occasion,
            self.rig,
            sight=sight,
            goal=goal,
            within_m=self.success_m,
            noise=self._noise,
            seed=seed,
            is_alone=not self.informer,
        )

    def _episode_set(
        self, own: Sequence[InquiryEpisode], donors: Sequence[InquiryEpisode], language: Literal["human", "generated"]
    ) -> EpisodeSet[InquiryEpisode]:
        episodes = tuple(self._as_set(*pair) for pair in zip(own, donors, strict=True))
        digest = hashlib.sha256(to_json([self.version, [asdict(episode) for episode in episodes]])).hexdigest()[:16]
        return EpisodeSet(episodes=episodes, fingerprint=digest, language=language)

    def _as_set(self, episode: InquiryEpisode, donor: InquiryEpisode) -> InquiryEpisode:
        words = {
            "own": episode.instruction,
            "asked": errand(episode.shop),
            "swapped": donor.instruction.replace(donor.shop, episode.shop),
        }[self.instructions]
        hour = episode.occasion.hour if self.hour is None else self.hour
        occasion = replace(episode.occasion, hour=hour, conditions=self.weather or episode.occasion.conditions)
        return replace(episode, instruction=words, occasion=occasion)

    def _check_reach(self, episode: InquiryEpisode) -> None:
        walks, start, door = self._own_host(episode).walks, episode.route[0], episode.route[-1]
        if not walks.is_lawful(start) or not len(walks.shortest(start, door)):
            raise InputError(
                f"Episode {episode.id}: a robot of radius {walks.radius_m:.2f} m cannot reach {episode.shop} in "
                f"{episode.scene}. Lower robot_width_m and robot_length_m."
            )
