"""What the vision models share: being loaded once, being fed images, and remembering what they have worked out."""

import hashlib
import importlib.util
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from askway.models import ModelError, Rgb
from askway.perception._sheet import as_picture

Vectors = NDArray[np.float32]
ItemT = TypeVar("ItemT")
ValueT = TypeVar("ValueT")

# One pass takes the process's whole thread budget, and neither tokenizers nor loading are safe across threads.
_TURN = threading.RLock()


class Memo(Generic[ItemT, ValueT]):
    """Works out in batches what it hasn't seen among the last `size` items. Threads take turns."""

    def __init__(
        self,
        work: Callable[[Sequence[ItemT]], Sequence[ValueT]],
        key: Callable[[ItemT], Hashable],
        *,
        size: int,
        batch: int,
    ) -> None:
        self._work, self._key, self._size, self._batch = work, key, size, batch
        self._known: OrderedDict[Hashable, ValueT] = OrderedDict()

    def __call__(self, items: Sequence[ItemT]) -> list[ValueT]:
        keys = [self._key(item) for item in items]
        with _TURN:
            new = list({key: item for key, item in zip(keys, items, strict=True) if key not in self._known}.items())
            for start in range(0, len(new), self._batch):
                new_keys, new_items = zip(*new[start : start + self._batch], strict=True)
                self._known.update(zip(new_keys, self._work(new_items), strict=True))
            values = [self._known[key] for key in keys]
            for key in keys:
                self._known.move_to_end(key)
            while len(self._known) > self._size:
                self._known.popitem(last=False)
        return values


def fingerprint(image: Rgb) -> Hashable:
    picture = as_picture(image)
    return picture.size, hashlib.sha256(picture.tobytes()).digest()


_LOADED: dict[Hashable, Any] = {}


def once(kind: Callable[..., ValueT], *arguments: Hashable) -> ValueT:
    """The process's only `kind(*arguments)`."""
    with _TURN:
        if (kind, arguments) not in _LOADED:
            _LOADED[kind, arguments] = kind(*arguments)
        loaded: ValueT = _LOADED[kind, arguments]
    return loaded


class Network:
    """A model of one `family`, from the Hugging Face hub or a folder, with its tokenizer."""

    def __init__(self, name: str, device: str, auto_class: str, family: str, int8: bool) -> None:
        if not all(map(importlib.util.find_spec, ("torch", "transformers"))):
            raise ModelError("Seeing in pixels needs PyTorch and transformers. Run: pip install 'askway[local]'")
        torch, transformers = map(importlib.import_module, ("torch", "transformers"))
        self.device = _device(device)
        try:
            with _quietly():
                found = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False).model_type
                if found != family:
                    raise ModelError(f"{name} is a model of the type {found}. Name one of the type {family}.")
                model = getattr(transformers, auto_class).from_pretrained(
                    name, dtype=torch.float16 if self.device.type == "cuda" else torch.float32, use_safetensors=True
                )
                processor = transformers.AutoProcessor.from_pretrained(name, trust_remote_code=False)
        except (OSError, ValueError, ImportError) as error:
            reason = str(error).strip().partition("\n")[0]
            raise ModelError(f"Could not load {name}. Check the name, or give a folder. {reason}") from error
        self.model: Any = model.to(self.device).eval().requires_grad_(False)
        if int8:
            from askway.perception._int8 import is_quicker, quantise

            if is_quicker(self.device):
                quantise(self.model.base_model.vision_model.encoder)
        self.tokenizer: Any = processor.tokenizer
        self._mean = np.array(processor.image_processor.image_mean, np.float32) * 255
        self._spread = np.array(processor.image_processor.image_std, np.float32) * 255

    def pixels(self, images: Sequence[Rgb], side_px: int) -> Any:
        """A batch for the model, with each image stretched to a square."""
        torch = importlib.import_module("torch")
        squares = np.array([as_picture(each).resize((side_px, side_px), Image.Resampling.BICUBIC) for each in images])
        batch = torch.from_numpy((squares - self._mean) / self._spread).permute(0, 3, 1, 2)
        return batch.to(self.device, self.model.dtype)


def as_array(tensor: Any) -> Vectors:
    array: Vectors = tensor.float().cpu().numpy()
    return array


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-6))
    return scaled


def _device(name: str) -> Any:
    torch = importlib.import_module("torch")
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ModelError(f"PyTorch has no device {name!r} here. Use auto, cpu, cuda or mps.") from error


@contextmanager
def _quietly() -> Iterator[None]:
    """Loading draws progress bars, and warns of SigLIP's unused token ids, across a run's own progress."""
    logging = importlib.import_module("transformers.utils.logging")
    had_bars, verbosity = logging.is_progress_bar_enabled(), logging.get_verbosity()
    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
