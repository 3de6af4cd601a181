"""The agent: a planner that talks, and a navigator that listens."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pydantic import PositiveInt

from askway.agents.mic._demonstrations import TFIDF
from askway.agents.mic._planner import NO_MODELS, PLAN_WORDS, Plan, Planner
from askway.agents.mic._scenes import SIGLIP
from askway.core import Action, Agent, InputError, Observation, build_part, load_plugin, setting_names
from askway.models import Models

_NAVIGATORS = {"duet": "askway.agents.learned:Duet", "hamt": "askway.agents.learned:Hamt"}


class Mic:
    """March-in-Chat: adds a goal and a step for each new room to the instruction that `duet` follows.

    Args:
        weights: The navigator's.
        navigator: `duet`, `hamt` or `package.module:Class`. It must read the instruction anew at each decision.
        gosp: Whether the target object and its room are added.
        sodp: Whether steps are added.
        roasp: Whether steps are written from the room and objects in sight.
        dynamic_demonstration: Whether the demonstration is the one most like the instruction, or always the first.
        demonstrations: The authors' demonstration set or an FGR2R split, in place of the built-in set.
        retriever: `tfidf`, or a sentence-embedding model by its name on the Hugging Face hub or its folder.
        classifier: The SigLIP model that names rooms and objects in images.
        plan_words: The oldest steps are left out of an instruction that would be longer than this.
    """

    def __init__(
        self,
        weights: Path | None = None,
        navigator: str = "duet",
        gosp: bool = True,
        sodp: bool = True,
        roasp: bool = True,
        dynamic_demonstration: bool = True,
        demonstrations: Path | None = None,
        retriever: str = TFIDF,
        classifier: str = SIGLIP,
        plan_words: PositiveInt = PLAN_WORDS,
        models: Models = NO_MODELS,
    ) -> None:
        self._planner = Planner(
            gosp=gosp,
            sodp=sodp,
            roasp=roasp,
            dynamic_demonstration=dynamic_demonstration,
            demonstrations=demonstrations,
            retriever=retriever,
            classifier=classifier,
            plan_words=plan_words,
            models=models,
        )
        if weights and "weights" not in setting_names(load_plugin("navigator", navigator, _NAVIGATORS)):
            raise InputError(f"The navigator {navigator} takes no weights. Leave out --weights.")
        if navigator.lower() == "duet":
            from askway.learning import weights_file

            # Left to duet, the message would say to train duet.
            weights_file(weights, "mic")
        settings = {"weights": weights} if weights else {}
        self._navigator: Agent = build_part("navigator", navigator, _NAVIGATORS, Agent, settings, models=models)
        self.provenance = getattr(self._navigator, "provenance", {})
        self._journal = models.journal
        self._plan: Plan | None = None

    def check_task(self, observation: Observation) -> None:
        if not observation.instruction.strip():
            raise InputError("mic needs an instruction, and this one is empty. Use a task such as reverie.")
        if check := getattr(self._navigator, "check_task", None):
            check(observation)

    def reset(self, *, seed: int) -> None:
        self._plan = None
        self._navigator.reset(seed=seed)

    def act(self, observation: Observation) -> Action:
        is_first = self._plan is None
        plan = self._plan = self._plan or self._begin(observation.instruction)
        steps, failures = len(plan.steps), 0 if is_first else len(plan.failures)
        plan.see(observation.sight)
        if plan.scene.room:
            self._journal.note("Scene", f"{plan.scene.room}: {', '.join(plan.scene.objects) or 'no objects'}")
        for what in plan.failures[failures:]:
            self._journal.note("No reply", f"The model did not give {what}, so the plan goes without it.")
        if len(plan.steps) > steps:
            self._journal.note("Plan", _numbered(plan.steps))
        if is_first or len(plan.steps) > steps:
            self._journal.note("Navigator reads", plan.text)
        return self._navigator.act(replace(observation, instruction=plan.text))

    def _begin(self, instruction: str) -> Plan:
        plan = self._planner.begin(instruction)
        if plan.static:
            self._journal.note("Goal", plan.static)
        if plan.demonstration:
            self._journal.note("Demonstration", _numbered(plan.demonstration))
        return plan


def _numbered(steps: Iterable[str]) -> str:
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
