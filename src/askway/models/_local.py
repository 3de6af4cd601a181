"""`hf/NAME`: a model from the Hugging Face hub or a folder, run in this process."""

from pathlib import Path
from threading import Lock

from askway.models._ledger import Ledger
from askway.models._request import Completion, Request

_TURN = Lock()  # Tokenizers are not thread-safe, and one reply takes every core.


class Local:
    """PyTorch is imported only when a reply is missing from the cache."""

    is_remote = False

    def __init__(self, name: str, device: str, ledger: Ledger | None) -> None:
        self._device, self._ledger = device, ledger
        self._location, self._revision, self.source = name, "main", f"hf/{name}"
        if (folder := Path(name).expanduser()).is_dir():
            self._location = str(folder.resolve())
            # Weights that were trained further in the same folder are another model.
            files = {file.name: file.stat() for file in sorted(folder.iterdir()) if file.is_file()}
            self.source = (
                f"hf/{self._location} {[(key, each.st_size, each.st_mtime_ns) for key, each in files.items()]}"
            )
        elif "@" in name:
            self._location, _, self._revision = name.partition("@")

    def complete(self, request: Request) -> Completion:
        from askway.models._generation import generate
        from askway.models._weights import load

        with _TURN:
            completion = generate(load(self._location, self._revision, self._device), request)
        if self._ledger:
            self._ledger.settle(self._ledger.hold(0.0, 0.0), 0.0)
        return completion
