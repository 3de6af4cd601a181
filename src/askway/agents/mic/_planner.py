"""Algorithm 1 of March-in-Chat's supplement, all but the navigator's move."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from askway.agents.mic._demonstrations import TFIDF, Demonstrations
from askway.agents.mic._model_writer import ModelWriter
from askway.agents.mic._parts import Goal, Scene, Situation, Writer
from askway.agents.mic._rooms import within
from askway.agents.mic._rule_writer import RuleWriter
from askway.agents.mic._scenes import SIGLIP, ScenePerceiver
from askway.core import Sight
from askway.models import Models, ReplyError

# The navigator reads 100 tokens, and full stops are among them.
PLAN_WORDS = 85
NO_MODELS = Models()
_NO_SCENE = Scene()


class Planner:
    """Makes a `Plan` for each episode. Any number of them may be under way at once. The settings are `Mic`'s."""

    def __init__(
        self,
        *,
        gosp: bool = True,
        sodp: bool = True,
        roasp: bool = True,
        dynamic_demonstration: bool = True,
        demonstrations: Path | None = None,
        retriever: str = TFIDF,
        classifier: str = SIGLIP,
        plan_words: int = PLAN_WORDS,
        models: Models = NO_MODELS,
    ) -> None:
        self._gosp, self._sodp, self._is_dynamic, self._plan_words = gosp, sodp, dynamic_demonstration, plan_words
        self._writer: Writer = ModelWriter(models.planner) if models.planner else RuleWriter()
        self._perceiver = ScenePerceiver(classifier) if roasp else None
        self._demonstrations = Demonstrations(demonstrations, retriever)

    def begin(self, instruction: str) -> "Plan":
        demonstration = self._demonstrations.routes[0] if self._sodp else ()
        if self._sodp and self._is_dynamic:
            demonstration = self._demonstrations.most_like(instruction)
        return Plan(instruction, demonstration, self._writer, self._perceiver, self._plan_words, gosp=self._gosp)


class Plan:
    """One episode's instruction, as it grows.

    Attributes:
        goal: The target object and its room, as far as they were found.
        static: GOSP's sentences about them.
        demonstration: The steps that SODP is shown. There are none if it is switched off.
        scene: What was perceived at the last place.
        steps: All of SODP's steps so far.
        text: The instruction, `static`, and as many of the newest steps as fit. The instruction is never cut.
        failures: What the model was asked for in vain. The plan goes without those parts.
    """

    def __init__(
        self,
        instruction: str,
        demonstration: tuple[str, ...],
        writer: Writer,
        perceiver: ScenePerceiver | None,
        most_words: int,
        *,
        gosp: bool,
    ) -> None:
        self.instruction, self.demonstration = instruction, demonstration
        self._writer, self._perceiver = writer, perceiver
        self.steps: tuple[str, ...] = ()
        self.failures: tuple[str, ...] = ()
        self.goal, self.scene = Goal(), _NO_SCENE
        self._scenes: tuple[Scene, ...] = ()
        if gosp:
            target = self._ask("the target object", writer.target, instruction)
            self.goal = Goal(target, self._ask("the target's room", writer.room, instruction, target))
        self.static = _static(self.goal)
        self._opening = f"{_closed(instruction)} {self.static}".strip() if self.static or demonstration else instruction
        self._words_for_steps = most_words - len(self._opening.split())
        self.text = self._opening

    def see(self, sight: Sight) -> None:
        """Take in a place, and add a step if its room is not that of the last."""
        if not self.demonstration:
            return
        if self._perceiver is None:
            # No change of room can be noticed, so each place adds a step until there are as many as were shown.
            is_due = len(self._scenes) < len(self.demonstration)
        else:
            self.scene = self._perceiver.perceive(sight)
            is_due = self.scene.room not in (None, self._scenes[-1].room if self._scenes else None)
        if is_due:
            self._add_step()

    def _add_step(self) -> None:
        situation = Situation(
            instruction=self.instruction,
            demonstration=self.demonstration,
            steps=self.steps,
            scenes=self._scenes,
            scene=self.scene,
        )
        self._scenes += (self.scene,)
        if step := self._ask("the next step", self._writer.step, situation):
            self.steps += (_closed(step[0].upper() + step[1:]),)
            self.text = " ".join((self._opening, *_newest(self.steps, self._words_for_steps)))

    def _ask(self, what: str, write: Callable[..., str | None], *given: Any) -> str | None:
        try:
            return write(*given)
        except ReplyError:
            self.failures += (what,)
            return None


def _static(goal: Goal) -> str:
    if goal.target and goal.room:
        return f"Find the {goal.target} {within(goal.room)}."
    return f"Find the {goal.target or goal.room}." if goal.target or goal.room else ""


def _closed(text: str) -> str:
    text = text.strip()
    return text if not text or text[-1] in ".!?" else f"{text}."


def _newest(steps: tuple[str, ...], words: int) -> tuple[str, ...]:
    first = len(steps)
    while first and (words := words - steps[first - 1].count(" ") - 1) >= 0:
        first -= 1
    return steps[first:]
