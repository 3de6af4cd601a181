"""Who may connect: the token, and the addresses that need none."""

import hashlib
import hmac
import ipaddress
import os
import re
from pathlib import Path
from urllib.parse import parse_qs

from websockets.http11 import Request

from askway.core import InputError

TOKEN_VARIABLE = "ASKWAY_BRIDGE_TOKEN"
_TOKEN = re.compile(r"[\w.~+/=-]{16,1024}", re.ASCII)
_MAKE_ONE = "python -c 'import secrets; print(secrets.token_urlsafe())'"


def find_token(file: Path | None) -> str | None:
    """The one in the file, or else in the environment. No message repeats it, nor a file's name that may be one."""
    if file is None:
        source, token = f"${TOKEN_VARIABLE}", os.environ.get(TOKEN_VARIABLE, "").strip()
        if not token:
            return None
    else:
        try:
            with file.expanduser().open(encoding="utf-8-sig", errors="replace") as stream:
                source, token = str(file), stream.read(4096).strip()
        except OSError as error:
            raise InputError(f"Cannot read the token's file: {error.strerror}. Check its path.") from None
    if not _TOKEN.fullmatch(token):
        raise InputError(
            f"{source} must hold 16 to 1,024 letters, digits or -._~+/=, in UTF-8. Make a token with: {_MAKE_ONE}"
        )
    return token


def check_address(host: str, token: str | None) -> None:
    """Names are not looked up: they could resolve to something else by the time of binding."""
    try:
        is_loopback = ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_loopback = False
    if token is None and not is_loopback:
        raise InputError(
            f"Other machines may reach the address {host!r}, so it needs a token. Put one in ${TOKEN_VARIABLE} "
            f"or in a --token-file. Make one with: {_MAKE_ONE}"
        )


def has_token(request: Request, token: str) -> bool:
    """In a header, or in the URL for a client that lets its user set nothing else."""
    shown = [value.removeprefix("Bearer ") for value in request.headers.get_all("Authorization")]
    shown += parse_qs(request.path.partition("?")[2].replace("+", "%2B")).get("token", [])
    return any(hmac.compare_digest(_digest(each), _digest(token)) for each in shown[:2])


def _digest(text: str) -> bytes:
    """Comparing these hides the token's length too."""
    return hashlib.sha256(text.encode(errors="replace")).digest()
