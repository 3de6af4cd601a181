"""SigLIP, which says how well a whole image matches a phrase."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from askway.models import Rgb
from askway.perception._loading import Memo, Network, Vectors, as_array, fingerprint, unit
from askway.perception._vocabulary import phrased


class Siglip:
    def __init__(self, name: str, device: str, int8: bool) -> None:
        self._network = Network(name, device, "AutoModel", "siglip", int8)
        self.images = Memo(self._embed_images, fingerprint, size=1024, batch=12)
        self.texts = Memo(self._embed_texts, str, size=4096, batch=32)

    def shares(self, images: Sequence[Rgb], names: Sequence[str]) -> Vectors:
        """For each image, how the chance of its being one of these is shared among them."""
        phrases, starts = phrased(names)
        words = np.stack(self.texts([f"a photo of a {phrase}." for phrase in phrases]))
        matches = np.maximum.reduceat(np.stack(self.images(images)) @ words.T, starts, axis=1)
        sharpness = as_array(self._network.model.logit_scale.exp())
        shares: Vectors = softmax(sharpness * matches, axis=1)
        return shares

    def _embed_images(self, images: Sequence[Rgb]) -> list[Vectors]:
        model = self._network.model
        pixels = self._network.pixels(images, model.config.vision_config.image_size)
        return list(unit(as_array(model.vision_model(pixel_values=pixels).pooler_output)))

    def _embed_texts(self, texts: Sequence[str]) -> list[Vectors]:
        model = self._network.model
        # It was trained on padded text without a mask, and reads its answer from the last position.
        length = model.config.text_config.max_position_embeddings
        tokens = self._network.tokenizer(
            [text.lower() for text in texts],
            padding="max_length",
            max_length=length,
            truncation=True,
            return_tensors="pt",
        )
        return list(unit(as_array(model.text_model(input_ids=tokens.input_ids.to(model.device)).pooler_output)))
