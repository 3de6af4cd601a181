"""Opening a study, and serving it."""

import ipaddress
import os
import socket
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock, Timeout
from pydantic import ValidationError

from askway.core import InputError
from askway.formats import read_bytes
from askway.runs.hosting import HostedCast, choose_models
from askway.web.playing import MOST_WORDS, Lobby, Studio, Towns
from askway.web.study import DATABASE, Houses, Options, Store, lay_out_houses, read_items

PathLike = str | os.PathLike[str]
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_MOST_CONSENT = 50_000


class Server:
    """A study that is being served. Leaving its `with` block stops it.

    Attributes:
        url: Where it listens.
        owner_link: It opens the invitations, the export and the runs, so it is not for participants.
    """

    def __init__(self, app: Any, listener: socket.socket, url: str, owner_token: str, held: ExitStack) -> None:
        import uvicorn

        self.url, self.owner_link, self._held = url, f"{url}/#{owner_token}", held
        config = uvicorn.Config(
            app, log_level="critical", ws="none", timeout_graceful_shutdown=1, timeout_keep_alive=60
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def wait(self) -> None:
        """Until it is closed, or Ctrl-C."""
        while self._thread.is_alive():
            self._thread.join(0.5)

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()
        self._held.close()


def serve(
    *,
    out: PathLike = "study",
    runs: PathLike = "runs",
    episodes: PathLike | None = None,
    data: PathLike | None = None,
    split: str | None = None,
    agent: str = "scout",
    guide: str = "remote",
    model: str = "rules",
    base_url: str | None = None,
    settings: Mapping[str, object] | None = None,
    limit: int | None = None,
    seed: int = 0,
    consent: PathLike | None = None,
    rate: Sequence[PathLike] = (),
    host: str = "127.0.0.1",
    port: int = 8000,
    url: str | None = None,
) -> Server:
    """Begin a study in the folder `out`, or carry on with it, and serve it from a thread. See docs/studies.md.

    Args:
        runs: The folder whose runs the owner can browse.
        agent: With `guide`, the programs that play opposite someone who is alone.
        settings: Theirs, the study's, and the town's as `town.KEY`.
        consent: A text file with the form that participants agree to.
        rate: Runs of `mic` and CSV files, whose instructions are added to those to be rated.
        port: With 0, the system picks one.
        url: The address by which participants reach it, if that is not `host` and `port`.
    """
    if not all(map(find_spec, ("fastapi", "limits", "uvicorn"))):
        raise InputError("Serving needs FastAPI and uvicorn. Install the extra: pip install 'askway[web]'")
    from askway.web.routes import make_app

    folder, settings = Path(out).expanduser(), dict(settings or {})
    options = _options({"seed": seed, "limit": limit, "episodes": episodes, "data": data, "split": split}, settings)
    models = choose_models(model, None, base_url=base_url, vision_base_url=None, settings=settings)
    cast = HostedCast("dialnav", agent, guide, settings, models, host_settings=(*Options.SETTINGS, "town.KEY"))
    town_cast = cache(lambda: HostedCast("inquiry", "constant", None, options.town, models))
    if options.town:
        town_cast().new_task()
    form, items = _consent_form(consent), [item for each in rate for item in read_items(Path(each).expanduser())]
    with ExitStack() as held:
        listener = held.enter_context(_listen(host, port, url))
        store = _open_study(folder, options, held)
        store.add_items(items)
        task = cast.new_task(options.data or folder, knowledge="shared", max_words=MOST_WORDS)
        studio = held.enter_context(closing(Studio(Houses(folder, options, task), cast)))
        lobby, url = Lobby(store, studio, Towns(folder, options, town_cast), form), url and url.rstrip("/")
        hosts = {*_LOOPBACK, host.lower(), urlsplit(url or "").hostname or host}
        app = make_app(lobby, folder=folder, runs=Path(runs).expanduser(), hosts=hosts, url=url)
        own = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        return Server(app, listener, url or own, store.owner_token, held.pop_all())


def _options(given: dict[str, Any], settings: dict[str, object]) -> Options:
    """It takes the study's own out of `settings`."""
    town = {key.removeprefix("town."): str(settings.pop(key)) for key in list(settings) if key.startswith("town.")}
    given |= {key: settings.pop(key) for key in Options.SETTINGS if key in settings}
    given |= {
        key: Path(given[key]).expanduser().resolve()
        for key in ("episodes", "data", "scene", "furniture")
        if given.get(key)
    }
    try:
        return Options(**given, town=town)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['loc'][0]}={fault['input']} will not do: {fault['msg']}.") from None


def _consent_form(file: PathLike | None) -> str:
    path = Path(__file__).with_name("consent.txt") if file is None else Path(file).expanduser()
    try:
        text = "\n".join(
            " ".join(line.split()) for line in read_bytes(path, 2**20).decode("utf-8-sig").splitlines()
        ).strip()
    except UnicodeDecodeError:
        raise InputError(f"{path} is not plain text in UTF-8. Save it as that.") from None
    if text.startswith(("{\\rtf", "%PDF")):
        raise InputError(f"{path} is RTF or PDF, whose markup participants would see. Save it as plain text.")
    if not 0 < len(text) <= _MOST_CONSENT:
        raise InputError(f"{path} must have 1 to {_MOST_CONSENT:,} characters. Give --consent the form as plain text.")
    return text


def _listen(host: str, port: int, url: str | None) -> socket.socket:
    if url is not None and (
        (parts := urlsplit(url)).scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/")
    ):
        raise InputError(f"--url {url} will not do. Write it as in https://study.example.org, with no path.")
    try:
        address = ipaddress.ip_address("127.0.0.1" if host.lower() == "localhost" else host)
    except ValueError:
        raise InputError(
            f"--host {host} is not an IP address. Give one, and put the machine's name in --url."
        ) from None
    if address.is_unspecified and url is None:
        raise InputError(
            f"With --host {host}, links need the name that participants use. Add --url http://NAME:{port}."
        )
    try:
        listener = socket.create_server(
            (str(address), port), family=socket.AF_INET6 if address.version == 6 else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen at {host}, port {port}: {error}. Choose another --port.") from None
    # Connections inherit it. Without it, a reply's body can wait 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _open_study(folder: Path, options: Options, held: ExitStack) -> Store:
    if folder.is_file() or (folder.is_dir() and not (folder / DATABASE).exists() and any(folder.glob("[!.]*"))):
        raise InputError(f"{folder} is already there, and is not a study. Choose another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held.enter_context(FileLock(folder / ".lock", timeout=0, thread_local=False))
    except Timeout:
        raise InputError(f"{folder} is being served already. Stop that, or choose another --out.") from None
    store = held.enter_context(closing(Store(folder)))
    if not store.owner_token:
        lay_out_houses(folder, options)
    elif changes := options.changes_from(store.options):
        raise InputError(
            f"{folder} holds a study with other options: {'; '.join(changes)}. Repeat them, or choose another --out."
        )
    store.set_options(options)
    return store
