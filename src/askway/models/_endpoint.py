"""A server's address and key, and keeping every secret in them out of all text."""

import base64
import logging
import os
import re
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from askway.core import InputError

_OPENAI = "https://api.openai.com/v1"
_HIDDEN = "[hidden]"
# Anything shorter is a stand-in such as "EMPTY", and hiding it would mangle replies.
_SHORTEST_SECRET = 8
# Some gateways carry the key as a step of the path.
_SHORTEST_SECRET_STEP = 16
_HALF_MASKED = re.compile(r"[\w-]{1,200}\*{3,}[\w-]*")
_CLIENT_LOGGERS = ("openai", "httpx", "httpcore")


class Endpoint:
    """`origin` is all of the address that may be shown."""

    def __init__(self, base_url: str | None, key_variable: str) -> None:
        try:
            parts = urlsplit((base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI).strip())
            is_valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        except ValueError:
            is_valid = False
        if not is_valid or not re.fullmatch(r"[!-~]+", parts.geturl()):
            raise InputError("The base URL is not a web address. Write it as in http://localhost:8000/v1.")
        self.origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        self.url = self.origin + parts.path.rstrip("/")
        self.query = dict(parse_qsl(parts.query))
        self.key_variable, self.key = key_variable, os.environ.get(key_variable, "").strip()
        if not re.fullmatch(r"[!-~]*", self.key):
            raise InputError(f"${key_variable} has a space or a character that no key has. Set it again.")
        self.headers: dict[str, str] = {}
        secrets = [self.key, *self.query.values(), *(pair.partition("=")[2] for pair in parts.query.split("&"))]
        secrets += [step for step in parts.path.split("/") if len(step) >= _SHORTEST_SECRET_STEP]
        if parts.username or parts.password:
            user, password = unquote(parts.username or ""), unquote(parts.password or "")
            token = base64.b64encode(f"{user}:{password}".encode()).decode()
            self.headers["Authorization"] = f"Basic {token}"
            secrets += [password or user, token]
        spellings = {spelt for each in secrets for spelt in (each, quote(each, safe=""), each.replace("/", r"\/"))}
        self._secrets = sorted(filter(None, spellings), key=len, reverse=True)

    @property
    def lacks_key(self) -> bool:
        return self.url == _OPENAI and not self.key

    def scrub(self, text: str, shortest: int = _SHORTEST_SECRET) -> str:
        for secret in self._secrets:
            if len(secret) >= shortest:
                text = text.replace(secret, _HIDDEN)
        return text

    def quote(self, complaint: str) -> str:
        """A server's complaint, fit for a message. OpenAI's show both ends of a wrong key."""
        return _HALF_MASKED.sub(_HIDDEN, " ".join(self.scrub(complaint, shortest=3).split())[:300]).rstrip(".")

    def guard_logs(self) -> None:
        """The client and its HTTP library log addresses and headers, if the user turns logging up."""
        _LOG_FILTER.endpoints[tuple(self._secrets)] = self
        # httpcore makes its loggers only as they are needed.
        lazy = [f"{library}.{part}" for library in ("httpcore", "httpcore2") for part in ("http11", "http2", "proxy")]
        for name in [*logging.root.manager.loggerDict, *lazy]:
            if name.startswith(_CLIENT_LOGGERS):
                logging.getLogger(name).addFilter(_LOG_FILTER)


class _LogFilter(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self.endpoints: dict[tuple[str, ...], Endpoint] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        text = record.getMessage()
        for endpoint in list(self.endpoints.values()):
            text = endpoint.scrub(text)
        record.msg, record.args, record.exc_info = text, None, None
        return True


_LOG_FILTER = _LogFilter()
