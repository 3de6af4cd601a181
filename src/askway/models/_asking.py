"""Asking for a typed reply: the cache first, then the model, and again if the reply is invalid."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import astuple, dataclass, replace
from threading import Lock
from typing import Protocol

import numpy as np

from askway.models._cache import Cache
from askway.models._options import ModelOptions
from askway.models._replies import Unusable, field_names, read_reply, schema_text
from askway.models._request import Backend, Completion, Request, ServerTrouble, encodable
from askway.models._templates import prompt_from
from askway.models._types import ModelError, Prompt, ReplyError, ReplyT

# A reasoning model spends most of its tokens before the reply begins.
_MORE_TOKENS, _MOST_TOKENS = 4, 16_000
_QUOTED_CHARACTERS = 2000


@dataclass(frozen=True, slots=True)
class Usage:
    """Counts that are the same whether the replies came from the model or the cache.

    Attributes:
        calls: How many times a player asked.
        invalid: How many replies could not be used, whether or not a later one could.
        unanswered: How many calls ended in a `ReplyError`.
    """

    calls: int = 0
    invalid: int = 0
    unanswered: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    @classmethod
    def total(cls, parts: Iterable["Usage"]) -> "Usage":
        return cls(*map(sum, zip(*map(astuple, parts), strict=True)))


@dataclass(frozen=True, slots=True)
class Attempt:
    """One reply. `problem` says why it could not be used; `shortened`, that it was steered to an early end."""

    text: str
    problem: str | None = None
    shortened: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    """One `ask`, with the prompt as it was sent."""

    model: str
    prompt: Prompt
    attempts: tuple[Attempt, ...]
    usage: Usage


class Watcher(Protocol):
    """The runner's part in a call."""

    @property
    def seed(self) -> int:
        """That of the episode, for sampling."""

    def waiting(self) -> AbstractContextManager[None]:
        """Other episodes may play while this lasts."""

    def called(self, call: Call) -> None: ...

    def failed(self, error: Exception) -> None:
        """The episode must not count, even if the player catches this."""


class OpenModel:
    """A `ChatModel`, as `open_model` returns it. `usage` adds up its calls. Threads may share one."""

    def __init__(
        self, name: str, options: ModelOptions, backend: Backend, cache: Cache | None, watcher: Watcher | None = None
    ) -> None:
        self.name, self.options, self.usage = name, options, Usage()
        self._backend, self._cache, self._watcher = backend, cache, watcher
        self._counting = Lock()

    def watched_by(self, watcher: Watcher) -> "OpenModel":
        """The same model, with its connections or weights, for another player."""
        return OpenModel(self.name, self.options, self._backend, self._cache, watcher)

    def ask(self, prompt: Prompt, reply: type[ReplyT], *, max_tokens: int = 400) -> ReplyT:
        """The model's reply, checked against its type. Raises `ReplyError` if there is none."""
        request = self._first_request(prompt, reply, max_tokens)
        sent, attempts, completions = replace(prompt, text=request.turns[0]), [], []
        answer, problem = None, None
        try:
            for _ in range(self.options.reasks + 1):
                completions.append(completion := self._complete(request))
                try:
                    answer, problem = read_reply(completion, reply), None
                except Unusable as fault:
                    problem = str(fault)
                attempts.append(Attempt(completion.text, problem, completion.ending == "shortened"))
                if problem is None or completion.ending in ("refused", "too long"):
                    break
                request = self._again(request, completion, problem)
        except (ModelError, ServerTrouble) as error:
            if self._watcher:
                self._watcher.failed(error)
            elif isinstance(error, ServerTrouble):
                raise ModelError(str(error)) from None  # Outside a run, there is no episode to fail.
            raise
        usage = Usage(
            calls=1,
            invalid=sum(attempt.problem is not None for attempt in attempts),
            unanswered=int(answer is None),
            input_tokens=sum(each.input_tokens for each in completions),
            output_tokens=sum(each.output_tokens for each in completions),
        )
        with self._counting:
            self.usage = Usage.total([self.usage, usage])
        if self._watcher:
            self._watcher.called(Call(self.name, sent, tuple(attempts), usage))
        if answer is None:
            raise ReplyError(f"{self.name} gave no valid reply to the prompt {prompt.purpose!r}: {problem}")
        return answer

    def _first_request(self, prompt: Prompt, reply: type[ReplyT], max_tokens: int) -> Request:
        for image in prompt.images:
            if not (
                isinstance(image, np.ndarray) and image.dtype == np.uint8 and image.shape[2:] == (3,) and image.size
            ):
                raise ValueError("a prompt's images must be arrays of uint8, shaped (height, width, 3)")
        if max_tokens < 1:
            raise ValueError(f"max_tokens must be at least 1, not {max_tokens}")
        if self._backend.is_remote:
            # Some servers ignore the schema in the request, and some do not show it to the model.
            text = prompt_from("askway.models", "format", text=prompt.text, schema=schema_text(reply)).text
        else:
            # Here the grammar keeps the shape. A small model that is shown a schema copies its first choice.
            text = prompt_from("askway.models", "fields", text=prompt.text, fields=field_names(reply)).text
        seed = self._watcher.seed % 2**31 if self._watcher else 0
        return Request(
            turns=(encodable(text),),
            images=tuple(prompt.images),
            reply=reply,
            max_tokens=max_tokens,
            temperature=self.options.temperature,
            seed=seed if self.options.temperature else None,
            attempt=0,
        )

    def _again(self, request: Request, completion: Completion, problem: str) -> Request:
        request = replace(request, attempt=request.attempt + 1)
        if completion.ending == "cut off" and self._backend.is_remote:
            more = max(request.max_tokens, min(request.max_tokens * _MORE_TOKENS, _MOST_TOKENS))
            return replace(request, max_tokens=more)
        if not completion.text.strip():
            return request
        correction = prompt_from("askway.models", "again", problem=problem).text
        return replace(request, turns=(*request.turns, completion.text[:_QUOTED_CHARACTERS], encodable(correction)))

    def _complete(self, request: Request) -> Completion:
        digest = request.digest(self._backend.source)
        if self._cache and (known := self._cache.get(digest)) is not None:
            return known
        with self._watcher.waiting() if self._watcher and self._backend.is_remote else nullcontext():
            completion = self._backend.complete(request)
            # A server that is given more context, or is mended, must be asked again.
            is_lasting = completion.ending != "too long" and (
                completion.text.strip() or completion.ending != "complete"
            )
            return self._cache.put(digest, completion) if self._cache and is_lasting else completion
