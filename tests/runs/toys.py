"""A tiny task, and players good and bad, which worker processes can import."""

import json
import os
import random
import signal
import time
from dataclasses import dataclass
from pathlib import Path

from askway.core import Answer, Ask, Briefing, GoTo, Rules, Sight, Stop, Trajectory, play
from askway.geometry import PlaceGraph
from askway.tasks import Chart, Episode, EpisodeSet, Task
from askway.worlds import GraphWorld, Site


@dataclass(frozen=True, kw_only=True)
class Errand(Episode):
    goal: int


class Ring(Task):
    """Eight places in a ring that climbs to a second floor."""

    name = "ring"
    default_guide = "toys:Parrot"

    def __init__(self, data=None, sight=None, moves: int = 6, words: str = "Find it."):
        self._moves, self._words = moves, words
        corners = [(0, 0), (3, 0), (6, 0), (6, 3), (6, 6), (3, 6), (0, 6), (0, 3)]
        positions = [(x, y, 1.5 if place < 4 else 4.5) for place, (x, y) in enumerate(corners)]
        graph = PlaceGraph(positions, [(place, (place + 1) % 8) for place in range(8)])
        sights = (Sight(),) * 8
        self._site = Site(graph=graph, names=tuple("abcdefgh"), navigator_sights=sights, guide_sights=sights)

    def generate(self, *, seed, count):
        goals = random.Random(seed)
        episodes = tuple(
            Errand(
                id=str(n),
                scene=f"house{n % 5}",
                split="toy",
                instruction=f"{self._words} {n}",
                goal=goals.randint(1, 7),
            )
            for n in range(count)
        )
        return EpisodeSet(episodes=episodes, fingerprint=f"{seed}-{count}", language="generated")

    def prepare(self, episodes):
        return {"sight": "labels", "data": "ring"}

    def play(self, episode, agent, guide, *, seed):
        world = GraphWorld(self._site, 0, 0.0, goals=[episode.goal], seed=seed)
        agent.reset(seed=seed)
        if guide:
            guide.reset(Briefing(self._site.atlas, (episode.goal,), episode.instruction), seed=seed)
        return play(world, agent, guide, instruction=episode.instruction, rules=Rules(self._moves))

    def standstill(self, episode):
        return Trajectory((self._site.visit_at(0),), stopped=False)

    def measure(self, episode, trajectory):
        left_m = self._site.between(trajectory.path[-1], self._site.visit_at(episode.goal))
        errors_m = [self._site.between(turn.asked_at, turn.located_at) for turn in trajectory.dialog if turn.located_at]
        return {"sr": float(left_m == 0), "ne": left_m, "le": errors_m, "undefined": float("nan")}

    def chart(self, episode):
        graph = self._site.graph
        return Chart(graph=graph, reference=tuple(graph.path(0, episode.goal)), goals=(episode.goal,))

    def read(self, file, *, split=None):
        raise NotImplementedError

    def read_predictions(self, file, episodes):
        raise NotImplementedError

    def submission(self, played):
        return {episode.id: [visit.place for visit in trajectory.path] for episode, trajectory in played}


class Parrot:
    """Repeats the question, the instruction and the number of the turn."""

    def reset(self, briefing, *, seed):
        self._instruction, self._turns = briefing.instruction, 0

    def answer(self, question):
        self._turns += 1
        return Answer(f"{self._instruction} / {self._turns} / {question.text}", located=1)


class Wanderer:
    """Asks, then walks a random edge, a random number of times."""

    def __init__(self, question: str = "Where now?", pause_s: float = 0.0):
        self._question, self._pause_s = question, pause_s

    def reset(self, *, seed):
        self._random = random.Random(seed)
        self._left = self._random.randint(1, 4)
        time.sleep(self._pause_s)

    def act(self, observation):
        if not self._left:
            return Stop()
        if observation.can_ask:
            return Ask(self._question)
        self._left -= 1
        return GoTo(self._random.choice(observation.ways).place)


class Troubled(Wanderer):
    """In episode 3, does what the file `orders` says, for as long as it exists."""

    def __init__(self, orders: Path):
        super().__init__()
        self._orders = orders

    def act(self, observation):
        if observation.instruction.endswith(" 3") and self._orders.exists():
            order = self._orders.read_text()
            if order == "die once":
                self._orders.unlink()
            if order.startswith("die"):
                os.kill(os.getpid(), signal.SIGKILL)
            raise ValueError(order)
        return super().act(observation)


class Logging(Wanderer):
    """Notes in `log` each episode that it starts, with its process and thread budget, and prints as well."""

    def __init__(self, log: Path, pause_s: float = 0.0):
        super().__init__(pause_s=pause_s)
        self._log = log

    def reset(self, *, seed):
        print("chatter on stdout")
        with self._log.open("a") as stream:
            stream.write(json.dumps([seed, os.getpid(), os.environ.get("OMP_NUM_THREADS")]) + "\n")
        super().reset(seed=seed)


class Weighted(Wanderer):
    def __init__(self, weights: Path):
        super().__init__()


class HashOrdered(Wanderer):
    def __init__(self):
        super().__init__(question=" ".join(set("abcdefghijklmnop")))
