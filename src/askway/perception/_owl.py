"""OWL-ViT, which proposes a box for each patch of an image, with an embedding to match against any phrase."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from askway.models import Rgb
from askway.perception._boxes import Box, best_boxes
from askway.perception._loading import Memo, Network, Vectors, as_array, fingerprint, unit
from askway.perception._vocabulary import phrased


@dataclass(frozen=True, slots=True, eq=False)
class Proposals:
    """`corners` are left, top, right and bottom, as shares of the image. None of this depends on what is sought."""

    corners: Vectors
    embeddings: Vectors
    shifts: Vectors
    scales: Vectors

    def scores(self, words: Vectors) -> Vectors:
        scores: Vectors = expit((self.embeddings @ words.T + self.shifts) * self.scales)
        return scores


class Owl:
    def __init__(self, name: str, device: str, int8: bool, side_px: int | None) -> None:
        self._network = Network(name, device, "AutoModelForZeroShotObjectDetection", "owlvit", int8)
        vision = self._network.model.config.vision_config
        self._side_px = max((side_px or vision.image_size) // vision.patch_size, 1) * vision.patch_size
        self.images = Memo(self._propose, fingerprint, size=48, batch=4 if self._network.device.type == "cpu" else 12)
        self.texts = Memo(self._embed_texts, str, size=4096, batch=128)

    def boxes(self, images: Sequence[Rgb], names: Sequence[str], threshold: float) -> list[list[Box]]:
        phrases, starts = phrased(names)
        words = np.stack(self.texts([f"a photo of a {phrase}" for phrase in phrases]))
        return [
            best_boxes(each.corners, np.maximum.reduceat(each.scores(words), starts, axis=1), names, threshold)
            for each in self.images(images)
        ]

    def _propose(self, images: Sequence[Rgb]) -> list[Proposals]:
        model = self._network.model
        resized = self._side_px != model.config.vision_config.image_size
        grid, _ = model.image_embedder(self._network.pixels(images, self._side_px), interpolate_pos_encoding=resized)
        patches, head = grid.flatten(1, 2), model.class_head
        middles, sizes = np.split(as_array(model.box_predictor(patches, grid, resized)), 2, axis=2)
        corners = np.concatenate([middles - sizes / 2, middles + sizes / 2], axis=2).clip(0, 1)
        shifts, scales = as_array(head.logit_shift(patches)), as_array(head.elu(head.logit_scale(patches)) + 1)
        return list(map(Proposals, corners, unit(as_array(head.dense0(patches))), shifts, scales))

    def _embed_texts(self, texts: Sequence[str]) -> list[Vectors]:
        model = self._network.model
        length = model.config.text_config.max_position_embeddings
        tokens = self._network.tokenizer(
            list(texts), padding="longest", max_length=length, truncation=True, return_tensors="pt"
        )
        return list(unit(as_array(model.base_model.get_text_features(**tokens.to(model.device)).pooler_output)))
