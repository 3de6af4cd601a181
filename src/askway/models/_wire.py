"""Reading what an OpenAI-compatible server sends back."""

import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from pydantic import BaseModel, NonNegativeInt

from askway.models._request import Ending

Fault = Literal["key", "quota", "unknown", "too long", "refused", "busy", "failing", "rejected"]

_TOO_LONG = re.compile(r"context[ _](length|size|window)|maximum (model )?length|(prompt|input) is too long", re.I)
_FILTERED = re.compile(r"content[ _](policy|filter|management)|data_inspection_failed|invalid_prompt", re.I)
_NO_QUOTA = re.compile(r"insufficient_quota|billing_hard_limit|billing_not_active")
ABOUT_FORMAT = re.compile(r"response[ _]format|schema|json_object|grammar|structured output", re.I)


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None


class Body(BaseModel):
    """The parts of a chat completion that are used. Some gateways send an `error` under status 200."""

    choices: list[_Choice] | None = None
    usage: _Tokens | None = None
    error: Any = None

    def said(self) -> tuple[str, Ending]:
        choice = self.choices[0] if self.choices else _Choice()
        message = choice.message or _Message()
        content = message.content or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
        if message.refusal or choice.finish_reason == "content_filter":
            return message.refusal or text, "refused"
        return text, "cut off" if choice.finish_reason == "length" else "complete"


def fault_of(status: int, complaint: str) -> Fault:
    if status == 402 or _NO_QUOTA.search(complaint):
        return "quota"
    if status in (401, 403):
        return "key"
    if status == 404 or "model_not_found" in complaint:
        return "unknown"
    if status == 429:
        return "busy"
    if status == 413 or _TOO_LONG.search(complaint):
        return "too long"
    if status in (408, 409) or status >= 500:
        return "failing"
    return "refused" if _FILTERED.search(complaint) else "rejected"


def retry_after_s(headers: Mapping[str, str]) -> float | None:
    """The wait that the server asks for: in milliseconds, in seconds, or until a date."""
    for header, unit_s in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        with suppress(KeyError, ValueError):
            if math.isfinite(wait_s := float(headers[header]) * unit_s):
                return max(wait_s, 0.0)
    with suppress(KeyError, ValueError, OverflowError):
        return max(parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(), 0.0)
    return None
