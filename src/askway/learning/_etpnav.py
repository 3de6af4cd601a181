"""ETPNav's planner (An et al. 2024), which is DUET's coarse branch alone."""

import torch
from torch import Tensor

from askway.learning._batches import Batch
from askway.learning._config import NavigatorConfig
from askway.learning._duet import DuetNetwork
from askway.learning._encoders import Memory
from askway.learning._layers import BARRED
from askway.learning._navigator import Decision
from askway.learning._vocabulary import Vocabulary


class EtpNetwork(DuetNetwork):
    def __init__(self, config: NavigatorConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        del self.fine, self.fine_norm, self.fine_head, self.gate

    def _decide(self, memory: Memory, batch: Batch, rows: Tensor, matches: Tensor, focus: Tensor) -> Decision:
        places = self._map(memory, batch)
        logits = self.coarse_head(places)[:, 0].masked_fill(batch.tensor(batch.steps > 0, torch.bool), BARRED)
        summary = places.index_select(0, batch.places.firsts)
        return Decision(batch.places.pad(logits, BARRED), self._objects(batch, rows), summary, rows)
