"""`openai/NAME`: any server that speaks OpenAI's chat completions, through the official client.

The client's own retries are off. They would repeat a request that has no quota or no server, and hide from the ledger
those that may have been billed.
"""

import base64
import io
import json
import logging
import random
import re
from dataclasses import dataclass
from time import sleep
from typing import Any

import openai
from PIL import Image
from pydantic import ValidationError

from askway.models._endpoint import Endpoint
from askway.models._ledger import Ledger
from askway.models._options import ModelOptions
from askway.models._request import Completion, Request, ServerTrouble, encodable
from askway.models._types import ModelError, Rgb
from askway.models._wire import ABOUT_FORMAT, Body, fault_of, retry_after_s

_CONNECT_S = 5.0
_FIRST_PAUSE_S, _LONGEST_PAUSE_S, _LONGEST_ASKED_S = 1.0, 30.0, 120.0
_TROUBLES_IN_A_ROW = 3
_MAX_REPLY_CHARACTERS = 200_000
# Generous guesses, for the money that is set aside and for servers that count no tokens.
_BYTES_PER_TOKEN, _TOKENS_PER_IMAGE = 2, 1500
_JPEG_QUALITY = 90
_log = logging.getLogger("askway")
_jitter = random.Random()


@dataclass(frozen=True)
class _Failure:
    """Stands for the client's exception, which holds the key and so must not be in any traceback."""

    status: int | None
    complaint: str
    wait_s: float | None = None
    is_unreachable: bool = False


class Server:
    """Threads may share one."""

    is_remote = True

    def __init__(self, name: str, endpoint: Endpoint, options: ModelOptions, ledger: Ledger | None) -> None:
        self._name, self._endpoint, self._options, self._ledger = name, endpoint, options, ledger
        self.source = f"openai/{name} at {endpoint.url}"
        self._who = f"openai/{name} at {endpoint.origin}"
        self._client = openai.OpenAI(
            base_url=endpoint.url,
            api_key=endpoint.key or "none",
            default_headers=endpoint.headers,
            default_query=endpoint.query,
            max_retries=0,
            timeout=openai.Timeout(options.timeout_s, connect=_CONNECT_S),
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        self._create = self._client.chat.completions.with_raw_response.create
        endpoint.guard_logs()
        self._unwanted: set[str] = set()
        self._has_answered, self._has_paused, self._troubles = False, False, 0
        self._tokens_per_guessed = 1.0

    def complete(self, request: Request) -> Completion:
        if self._endpoint.lacks_key:
            raise ModelError(f"{self._who} needs a key. Set ${self._endpoint.key_variable}, or give --base-url.")
        messages, failures = _messages(request), 0
        while True:
            arguments = self._arguments(request)
            outcome = self._billed(request, messages, arguments)
            if isinstance(outcome, _Failure) and self._adapt(outcome, request, arguments, failures):
                continue
            if isinstance(outcome, _Failure):
                outcome = self._final(outcome) or outcome
            if isinstance(outcome, Completion):
                self._troubles = 0
                return outcome
            if (failures := failures + 1) > self._options.retries:
                raise self._giving_up(outcome, failures)
            backoff_s = min(_FIRST_PAUSE_S * 2 ** (failures - 1), _LONGEST_PAUSE_S)
            pause_s = (outcome.wait_s or backoff_s) * _jitter.uniform(1, 1.25)
            level, self._has_paused = logging.INFO if self._has_paused else logging.WARNING, True
            _log.log(level, f"{self._who}: {self._words(outcome)}. Trying again in {pause_s:.1f} s.")
            sleep(pause_s)

    def _arguments(self, request: Request) -> dict[str, Any]:
        # Most servers know only the older name of the limit; OpenAI's reasoning models take only the newer.
        limit = "max_completion_tokens" if "max_tokens" in self._unwanted else "max_tokens"
        sampling = {"temperature": request.temperature, "seed": request.seed}
        arguments: dict[str, Any] = {limit: request.max_tokens}
        arguments |= {key: value for key, value in sampling.items() if value is not None and key not in self._unwanted}
        if _format_name("json_schema", request) not in self._unwanted:
            schema = openai.pydantic_function_tool(request.reply)["function"]["parameters"]
            described = {"name": "reply", "schema": schema, "strict": True}
            arguments["response_format"] = {"type": "json_schema", "json_schema": described}
        elif "json_object" not in self._unwanted:
            arguments["response_format"] = {"type": "json_object"}
        return arguments

    def _adapt(self, failure: _Failure, request: Request, arguments: dict[str, Any], failures: int) -> bool:
        """Leave out from now on an argument that the server names as unwelcome. True if there was one."""
        if failure.status not in (400, 422, 500, 501) or fault_of(failure.status, failure.complaint) == "too long":
            return False
        if failure.status == 500 and failures < min(self._options.retries, 1):
            return False  # It may be a passing fault.
        named = [
            key for key in ("temperature", "seed") if key in arguments and re.search(rf"\b{key}\b", failure.complaint)
        ]
        if "max_tokens" in arguments and "max_completion_tokens" in failure.complaint:
            unwanted = "max_tokens"
        elif "response_format" in arguments and ABOUT_FORMAT.search(failure.complaint):
            unwanted = _format_name(arguments["response_format"]["type"], request)
            if unwanted not in self._unwanted:
                _log.warning(
                    f"{self._who} rejects {arguments['response_format']['type']}, so it is asked more loosely."
                )
        elif named and failure.status < 500:
            unwanted = named[0]
            if unwanted not in self._unwanted:
                _log.warning(f"{self._who} does not take the {unwanted}, so it samples as it likes.")
        else:
            return False
        self._unwanted.add(unwanted)
        return True

    def _final(self, failure: _Failure) -> Completion | None:
        """Raise if the run must stop. A prompt that the server will never take gets a completion that says so."""
        words, variable = self._words(failure), self._endpoint.key_variable
        if failure.status is None:
            if failure.is_unreachable and not self._has_answered:
                raise self._giving_up(failure, 1)
            return None
        fault = fault_of(failure.status, failure.complaint)
        if fault == "too long" or fault == "refused":
            return Completion(text=words, ending=fault)
        stops = {
            "key": f"refused the key ({words}). Check ${variable}{'' if self._endpoint.key else ', which is not set'}.",
            "quota": f"has no quota left ({words}). Check the account's billing.",
            "unknown": f"was not found ({words}). Check the model's name first, then that the base URL ends as in /v1.",
            "rejected": f"rejected a request ({words}). Check the name and the base URL.",
        }
        if fault in stops:
            raise ModelError(f"{self._who} {stops[fault]}")
        if (failure.wait_s or 0) > _LONGEST_ASKED_S:
            raise ModelError(f"{self._who} asks for a pause of {failure.wait_s:.0f} s ({words}). Try again after it.")
        return None

    def _giving_up(self, failure: _Failure, tries: int) -> Exception:
        words = self._words(failure)
        if failure.is_unreachable:
            return ModelError(f"Cannot reach {self._who} ({words}). Check the base URL, and that the server runs.")
        if failure.status == 429:
            return ModelError(f"{self._who} still limits the rate after {tries} tries ({words}). Lower --concurrency.")
        self._troubles += 1
        if self._troubles >= _TROUBLES_IN_A_ROW:
            return ModelError(f"{self._who} keeps failing ({words}). Check the server and model.timeout_s.")
        return ServerTrouble(f"{self._who} failed {tries} times ({words}).")

    def _words(self, failure: _Failure) -> str:
        status = "" if failure.status is None else f"HTTP {failure.status}"
        return ": ".join(filter(None, [status, encodable(self._endpoint.quote(failure.complaint))]))

    def _billed(self, request: Request, messages: list[Any], arguments: dict[str, Any]) -> Completion | _Failure:
        if self._ledger is None:
            return self._send(request, messages, arguments)
        guessed = _input_tokens_at_most(request)
        cost_usd = self._options.cost_usd(guessed * self._tokens_per_guessed, request.max_tokens)
        ticket = self._ledger.hold(cost_usd, self._options.timeout_s + 2 * _CONNECT_S)
        try:
            outcome = self._send(request, messages, arguments)
            if isinstance(outcome, Completion):
                cost_usd = self._options.cost_usd(outcome.input_tokens, outcome.output_tokens)
                # Some models count many times more for an image.
                self._tokens_per_guessed = max(self._tokens_per_guessed, outcome.input_tokens / guessed)
            elif outcome.status is not None or outcome.is_unreachable:
                cost_usd = 0.0  # Any other request that got no answer may still have been billed.
            return outcome
        finally:
            self._ledger.settle(ticket, cost_usd)

    def _send(self, request: Request, messages: list[Any], arguments: dict[str, Any]) -> Completion | _Failure:
        try:
            content = self._create(model=self._name, messages=messages, **arguments).content
        except openai.APIStatusError as error:
            self._has_answered = True
            return _Failure(error.status_code, _complaint(error.body), retry_after_s(error.response.headers))
        except openai.APIConnectionError as error:
            cause = error.__cause__ or error
            is_unreachable = type(cause).__name__ in ("ConnectError", "ConnectTimeout", "ProxyError")
            is_silent = isinstance(error, openai.APITimeoutError) and not is_unreachable
            complaint = f"no reply within {self._options.timeout_s:g} s" if is_silent else str(cause)
            return _Failure(None, complaint, is_unreachable=is_unreachable)
        self._has_answered = True
        try:
            body = Body.model_validate_json(content)
        except ValidationError:
            body = Body()
        if body.error and not body.choices:
            code = body.error.get("code") if isinstance(body.error, dict) else None
            return _Failure(code if isinstance(code, int) and code >= 400 else 502, _complaint(body.error))
        if body.choices is None:
            return _Failure(200, "the answer is not a chat completion")
        text, ending = body.said()
        counted = (body.usage.prompt_tokens, body.usage.completion_tokens) if body.usage else (None, None)
        return Completion(
            text=self._endpoint.scrub(text)[:_MAX_REPLY_CHARACTERS],
            ending=ending,
            input_tokens=_input_tokens_at_most(request) if counted[0] is None else counted[0],
            output_tokens=len(text.encode()) // _BYTES_PER_TOKEN if counted[1] is None else counted[1],
        )


def _format_name(kind: str, request: Request) -> str:
    """A server may take one schema and reject another."""
    return kind if kind == "json_object" else json.dumps(request.reply.model_json_schema())


def _complaint(body: object) -> str:
    if isinstance(body, dict) and (said := body.get("message") or body.get("detail")):
        tags = [str(body[key]) for key in ("code", "param") if isinstance(body.get(key), str)]
        tags += ["insufficient_quota"] * (not tags and body.get("type") == "insufficient_quota")
        return f"{said} [{', '.join(tags)}]" if tags else str(said)
    return str(body or "")


def _input_tokens_at_most(request: Request) -> int:
    text_bytes = sum(len(turn.encode()) for turn in request.turns)
    return text_bytes // _BYTES_PER_TOKEN + len(request.images) * _TOKENS_PER_IMAGE


def _messages(request: Request) -> list[Any]:
    messages: list[dict[str, Any]] = [
        {"role": "assistant" if number % 2 else "user", "content": turn} for number, turn in enumerate(request.turns)
    ]
    if request.images:
        images = [{"type": "image_url", "image_url": {"url": _data_url(image)}} for image in request.images]
        messages[0]["content"] = [*images, {"type": "text", "text": request.turns[0]}]
    return messages


def _data_url(image: Rgb) -> str:
    stream = io.BytesIO()
    Image.fromarray(image).save(stream, "JPEG", quality=_JPEG_QUALITY)
    return f"data:image/jpeg;base64,{base64.b64encode(stream.getvalue()).decode()}"
