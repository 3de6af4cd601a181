"""Finding a room by talking to a remote guide, in 3D, as an environment."""

import string
from typing import Any

import numpy as np
from gymnasium import spaces

from askway.core import (
    Action,
    Exchange,
    Guide,
    InputError,
    Observation,
    Question,
    RuleError,
    Stop,
    configure,
    load_plugin,
    setting_names,
)
from askway.envs._env import Transition, WalkingEnv
from askway.envs._episodes import check_request, generate
from askway.envs._rewards import Rewards
from askway.envs._words import Words
from askway.guides import GUIDES
from askway.tasks import TASKS
from askway.worlds import CameraSight, Preset

_CHARACTERS_PER_WORD = 25


class DialNavEnv(WalkingEnv[dict[str, Any]]):
    """The `dialnav` task in generated houses. docs/gymnasium.md has its actions, observations and rewards.

    Args:
        guide: Who answers: a name, `package.module:Class` or a class.
        settings: The task's and the guide's, as `--set` takes them. The other arguments are those of `VlnceEnv`.
    """

    def __init__(
        self,
        *,
        guide: str | type[Guide] = "remote",
        limit: int | None = None,
        episode_seed: int = 0,
        sight: CameraSight = "pixels",
        repeats: int = 1,
        rewards: Rewards | None = None,
        render_mode: str | None = None,
        **settings: object,
    ) -> None:
        dialnav = load_plugin("task", "dialnav", TASKS)
        factory = load_plugin("guide", guide, GUIDES) if isinstance(guide, str) else guide
        if getattr(factory, "omniscient", False):
            raise InputError("An environment's guide is never told where the agent is. Use guide='remote'.")
        check_request(settings, [dialnav, factory], limit=limit, repeats=repeats)

        def own(owner: type[Any]) -> dict[str, object]:
            return {name: settings[name] for name in setting_names(owner) if name in settings}

        task = configure(dialnav, own(dialnav) | {"world": "3d", "sight": sight})
        self._guide: Guide = configure(factory, own(factory))
        chosen = generate(task, episode_seed, limit)
        preset: Preset = task.preset or "r2r"
        super().__init__(
            task, chosen, preset=preset, sight=sight, repeats=repeats, rewards=rewards, render_mode=render_mode
        )
        characters = task.max_words * _CHARACTERS_PER_WORD
        self.observation_space = spaces.Dict(
            self._spaces | {"answer": Words(characters), "can_ask": spaces.Discrete(2)}
        )
        # With no spaces in it, a sample is within the word limit.
        question = Words(characters, string.ascii_letters)
        self.action_space = spaces.Dict(move=spaces.Discrete(len(self._moves)), question=question)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        first = super().reset(seed=seed, options=options)
        # Only the task knows what a guide is told, and it tells it as an episode begins.
        self._task.play(self._episode, _StopsAtOnce(), self._guide, seed=self._seed)
        return first

    def step(self, action: dict[str, Any]) -> Transition:
        """Ask the question, if there is one and `can_ask`. Otherwise make the move."""
        if not (isinstance(action, dict) and isinstance(action.get("question"), str) and "move" in action):
            raise RuleError(f"an action is like {{'move': 1, 'question': ''}}, not {action!r}")
        move, question = self._move_numbered(action["move"]), str(action["question"])
        if not (question and self._can_ask):
            return self._make(move)
        answer = self._guide.answer(Question(self._checked("agent", question)))
        located = None if answer.located is None else self.world.visit_at(answer.located)
        heard = self._checked("guide", answer.text)
        self._dialog.append(Exchange(question, heard, self._decisions, self.world.path[-1], located))
        return self._observation(), float(self.rewards.question), False, False, self._info()

    def expert(self) -> dict[str, Any]:
        """Privileged: the next action on the shortest way to the goal room. It never asks."""
        return {"move": self._expert_move(), "question": ""}

    @property
    def _can_ask(self) -> bool:
        return not (self._dialog and self._dialog[-1].decision == self._decisions)

    def _observation(self) -> dict[str, Any]:
        answer = self._dialog[-1].answer if self._dialog else ""
        return super()._observation() | {"answer": answer, "can_ask": np.int64(self._can_ask)}

    def _checked(self, speaker: str, text: str) -> str:
        most = self._task.max_words
        if len(text.split()) > most or len(text) > most * _CHARACTERS_PER_WORD:
            raise RuleError(f"the {speaker} may use {most} words and {most * _CHARACTERS_PER_WORD} characters a turn")
        return text


class _StopsAtOnce:
    def reset(self, *, seed: int) -> None:
        pass

    def act(self, observation: Observation) -> Action:
        return Stop()
