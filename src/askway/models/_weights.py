"""Loading a chat model with its tokenizer, once for each process."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import llguidance.hf
import torch
import transformers

from askway.models._types import ModelError

_MODELS_KEPT = 2  # A planner and a vision model.


@dataclass(frozen=True, kw_only=True, eq=False)
class Loaded:
    """`processor` is None for a model that reads only text."""

    name: str
    network: Any
    tokenizer: Any
    processor: Any
    vocabulary: llguidance.LLTokenizer
    context_tokens: int | None


@lru_cache(_MODELS_KEPT)
def load(location: str, revision: str, device: str) -> Loaded:
    try:
        with _no_progress_bars():
            return _load(location, revision, device)
    except ModelError:
        raise
    except Exception as error:  # The hub, the disk, transformers and the device each raise their own kinds.
        reason = " ".join(str(error).split("\n\n")[0].split())[:300].rstrip(".")
        raise ModelError(
            f"Cannot load hf/{location} ({type(error).__name__}: {reason}). "
            "Name a chat model with safetensors weights, on the hub or in a folder."
        ) from None


def _load(location: str, revision: str, device: str) -> Loaded:
    library: Any = transformers
    source: dict[str, Any] = {"revision": revision, "trust_remote_code": False}
    config = library.AutoConfig.from_pretrained(location, **source)
    sees = type(config) in library.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
    processor = library.AutoProcessor.from_pretrained(location, **source) if sees else None
    tokenizer = processor.tokenizer if processor else library.AutoTokenizer.from_pretrained(location, **source)
    if not (processor or tokenizer).chat_template:
        raise ModelError(f"hf/{location} has no chat template. Name a model that was tuned for chat or instructions.")
    if hasattr(getattr(processor, "image_processor", None), "do_image_splitting"):
        # SmolVLM would enlarge each small view and cut it into 17 tiles, which show nothing more.
        processor.image_processor.do_image_splitting = False  # type: ignore[union-attr]
    if device == "auto":
        device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    kind = library.AutoModelForImageTextToText if sees else library.AutoModelForCausalLM
    # Most processors are slow at 16 bits.
    dtype = torch.float32 if device == "cpu" else "auto"
    network = kind.from_pretrained(location, dtype=dtype, use_safetensors=True, **source).to(device).eval()
    text = config.get_text_config()
    return Loaded(
        name=f"hf/{location}",
        network=network,
        tokenizer=tokenizer,
        processor=processor,
        vocabulary=llguidance.hf.from_tokenizer(tokenizer, n_vocab=max(text.vocab_size, len(tokenizer))),
        context_tokens=getattr(text, "max_position_embeddings", None),
    )


@contextmanager
def _no_progress_bars() -> Iterator[None]:
    """Only those of transformers: the hub's show that a download is under way."""
    settings: Any = transformers.utils.logging
    previous = settings.set_tqdm_hook(lambda factory, args, kwargs: factory(*args, **kwargs | {"disable": True}))
    try:
        yield
    finally:
        settings.set_tqdm_hook(previous)
