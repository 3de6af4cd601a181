"""Generating a reply token by token, with only those tokens allowed that keep it within its schema."""

from typing import Any

import numpy as np
import torch
from llguidance import LLMatcher
from PIL import Image

from askway.models._request import Completion, Request, encodable
from askway.models._types import ModelError
from askway.models._weights import Loaded

# A small model can go on for ever inside a string or a list. At its limit, it gets this many tokens to close them.
_CLOSING_TOKENS = 96
_CLOSERS = ("}", "]", '"', ",")


def generate(loaded: Loaded, request: Request) -> Completion:
    inputs = _inputs(loaded, request).to(loaded.network.device)
    input_tokens = inputs["input_ids"].shape[1]
    most = request.max_tokens + _CLOSING_TOKENS
    if loaded.context_tokens and input_tokens + most > loaded.context_tokens:
        said = f"{input_tokens} tokens and a reply of {most} do not fit in {loaded.context_tokens}"
        return Completion(text=said, ending="too long")
    guide = _Guide(loaded, request)
    with torch.inference_mode():
        loaded.network.generate(
            **inputs,
            max_new_tokens=most,
            do_sample=False,
            num_beams=1,
            logits_processor=[guide.choose],
            stopping_criteria=[guide.is_done],
            pad_token_id=loaded.vocabulary.eos_token,
        )
    return Completion(
        text=encodable(loaded.vocabulary.decode_str([each for each in guide.tokens if each != guide.end])),
        ending="cut off" if not guide.matcher.is_accepting() else "shortened" if guide.has_steered else "complete",
        input_tokens=input_tokens,
        output_tokens=len(guide.tokens),
    )


def _inputs(loaded: Loaded, request: Request) -> Any:
    if request.images and loaded.processor is None:
        raise ModelError(f"{loaded.name} reads only text, and was shown an image. Add a --vision-model that sees.")
    messages: list[dict[str, Any]] = []
    for number, turn in enumerate(request.turns):
        content: Any = _without_special_tokens(turn, loaded)
        if loaded.processor:
            images = [{"type": "image", "image": Image.fromarray(each)} for each in request.images if not number]
            content = [*images, {"type": "text", "text": content}]
        messages.append({"role": "assistant" if number % 2 else "user", "content": content})
    inputs = (loaded.processor or loaded.tokenizer).apply_chat_template(
        messages, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
    )
    return inputs.to(dtype=loaded.network.dtype) if loaded.processor else inputs


def _without_special_tokens(text: str, loaded: Loaded) -> str:
    """An instruction that holds `<image>` or an end of turn must stay mere text."""
    for token in loaded.tokenizer.added_tokens_decoder.values():
        if token.special and len(token.content) > 1:
            text = text.replace(token.content, f"{token.content[0]} {token.content[1:]}")
    return text


class _Guide:
    """Chooses each token itself, so that sampling needs no global random state."""

    def __init__(self, loaded: Loaded, request: Request) -> None:
        schema = _closed(request.reply.model_json_schema())
        layout = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": ", "lenient": True}
        grammar = LLMatcher.grammar_from_json_schema(schema, defaults=layout)  # type: ignore[arg-type]
        self.matcher = LLMatcher(loaded.vocabulary, grammar, log_level=0)
        if self.matcher.is_error():
            raise ValueError(f"cannot constrain replies to {request.reply.__name__}: {self.matcher.get_error()}")
        self.tokens: list[int] = []
        self.end, self.has_steered = loaded.vocabulary.eos_token, False
        self._closers = [loaded.vocabulary.tokenize_str(closer)[-1] for closer in _CLOSERS]
        self._request, self._random = request, np.random.default_rng([request.seed or 0, request.attempt])

    def choose(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        logits = scores[0].float().cpu().numpy()
        allowed = np.flatnonzero(np.frombuffer(self.matcher.compute_logit_bias(), np.uint8)[: len(logits)])
        odds = logits[allowed]
        if self._request.temperature:
            odds = odds / self._request.temperature + self._random.gumbel(size=len(odds))
        token = int(allowed[odds.argmax()])
        if len(self.tokens) >= self._request.max_tokens and (closer := self._closer(allowed)) is not None:
            token, self.has_steered = closer, True
        self.matcher.consume_token(token)
        self.tokens.append(token)
        chosen = torch.full_like(scores, -torch.inf)
        chosen[0, token] = 0
        return chosen

    def is_done(self, input_ids: torch.Tensor, scores: torch.Tensor, **unused: object) -> torch.Tensor:
        return torch.tensor([self.matcher.is_stopped()], device=input_ids.device)

    def _closer(self, allowed: Any) -> int | None:
        brace, bracket, quote, comma = (closer if closer in allowed else None for closer in self._closers)
        # Only inside a string may anything come next.
        if brace is not None and bracket is not None:
            return quote
        return next((closer for closer in (brace, bracket, comma) if closer is not None), None)


def _closed(schema: Any) -> Any:
    """The schema with every field required and no others allowed, as OpenAI's strict mode has it."""
    if isinstance(schema, list):
        return [_closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: _closed(value) for key, value in schema.items()}
    if closed.get("type") == "object" and "properties" in closed:
        closed |= {"required": list(closed["properties"]), "additionalProperties": False}
    return closed
