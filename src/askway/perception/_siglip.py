"""SigLIP, which says how well a whole image matches a phrase."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from askway.models import Rgb
from askway.perception._loading import Memo, Network, Vectors, as_array, fingerprint, unit


class Siglip:
    def __init__(self, name: str, device: str) -> None:
        self._network = Network(name, device, "AutoModel", ["siglip"])
        self.images = Memo(self._embed_images, fingerprint, size=1024, batch=12)
        self.texts = Memo(self._embed_texts, str, size=4096, batch=32)

    def shares(self, images: Sequence[Rgb], names: Sequence[str]) -> Vectors:
        """For each image, how the chance of its being one of these is shared among them."""
        words = np.stack(self.texts([f"a photo of a {name}." for name in names]))
        sharpness = as_array(self._network.model.logit_scale.exp())
        shares: Vectors = softmax(sharpness * np.stack(self.images(images)) @ words.T, axis=1)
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
