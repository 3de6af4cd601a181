"""Similarity by a sentence-embedding model: the cosine between the means of two texts' token vectors."""

import importlib
import importlib.util
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askway.models import ModelError

_BATCH, _MAX_TOKENS = 64, 128


class SentenceIndex:
    """`name` is an encoder with safetensors weights, on the Hugging Face hub or in a folder."""

    def __init__(self, name: str, texts: Sequence[str]) -> None:
        if not all(map(importlib.util.find_spec, ("torch", "transformers"))):
            raise ModelError(f"retriever={name} needs PyTorch and transformers. Run: pip install 'askway[local]'")
        library = importlib.import_module("transformers")
        try:
            self._tokenizer: Any = library.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model = library.AutoModel.from_pretrained(name, trust_remote_code=False, use_safetensors=True)
        except (OSError, ValueError, ImportError) as error:
            reason = str(error).strip().partition("\n")[0]
            raise ModelError(f"Could not load retriever={name}. Use tfidf or a sentence encoder. {reason}") from error
        if not self._tokenizer.pad_token or model.config.is_encoder_decoder or model.main_input_name != "input_ids":
            raise ModelError(f"retriever={name} is no sentence encoder. Try sentence-transformers/all-MiniLM-L6-v2.")
        self._model: Any = model.float().eval().requires_grad_(False)
        # Texts of like length go together, so that little of a batch is padding.
        order = sorted(range(len(texts)), key=lambda number: len(texts[number]))
        batches = ([texts[each] for each in order[start : start + _BATCH]] for start in range(0, len(order), _BATCH))
        self._vectors = np.concatenate([self._embed(batch) for batch in batches])[np.argsort(order)]

    def similarities(self, text: str) -> NDArray[np.floating]:
        cosines: NDArray[np.floating] = self._vectors @ self._embed([text])[0]
        return cosines

    def _embed(self, texts: list[str]) -> NDArray[np.float32]:
        tokens = self._tokenizer(texts, padding=True, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt")
        sums = (self._model(**tokens).last_hidden_state * tokens.attention_mask[..., None]).sum(1).numpy()
        vectors: NDArray[np.float32] = sums / (np.linalg.norm(sums, axis=1, keepdims=True) + np.float32(1e-9))
        return vectors
