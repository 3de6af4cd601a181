"""HAMT (Chen et al. 2021): the whole history and the present panorama read the text together."""

import numpy as np
import torch
from torch import Tensor, nn

from askway.learning._batches import Batch, Ragged
from askway.learning._config import NavigatorConfig
from askway.learning._encoders import Memory
from askway.learning._layers import BARRED, head
from askway.learning._navigator import Decision, NavigatorNetwork
from askway.learning._vocabulary import Vocabulary


class HamtNetwork(NavigatorNetwork):
    """It has no map, so it chooses among the ways out, and may turn back."""

    def __init__(self, config: NavigatorConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        width = config.width
        self.past = nn.Sequential(nn.Linear(2 * width, width), nn.LayerNorm(width))
        self.layers, self.norm, self.action_head = self._cross_layers(), nn.LayerNorm(width), head(width)

    def _decide(self, memory: Memory, batch: Batch, rows: Tensor, matches: Tensor, focus: Tensor) -> Decision:
        # A step of history is a panorama, pooled, and the way by which it was reached.
        trails = [walk.trail for walk in batch.walks]
        sources = batch.tensor([step for trail in trails for step in trail])
        order = [min(step, self.config.max_decisions) for trail in trails for step in range(len(trail))]
        history = self.past(memory.rows[sources].flatten(1)) + self.steps(batch.tensor(order))
        owners = np.concatenate([batch.rows.owners, np.repeat(np.arange(len(trails)), list(map(len, trails)))])
        runs, together = Ragged(np.bincount(owners).tolist(), batch.device), np.argsort(owners, kind="stable")
        both = torch.cat([rows, history])[batch.tensor(together)]
        all_matches = torch.cat([matches, memory.matches[sources].amax(1)])[batch.tensor(together)]
        reading = self._reading(memory, batch, runs, all_matches, focus)
        for layer in self.layers:
            both = layer(both, reading)
        rows = self.norm(both[batch.tensor(np.argsort(together)[: len(rows)])])
        logits, (way_rows, ends) = self.action_head(rows)[:, 0], batch.ways
        places = logits.new_full((len(batch.steps),), BARRED).index_copy(
            0, batch.tensor(ends), logits[batch.tensor(way_rows)]
        )
        places = places.index_copy(0, batch.places.firsts, logits[batch.rows.firsts])
        here, mean = rows[batch.rows.firsts], batch.rows.pad(rows).sum(1) / batch.rows.is_real.sum(1, keepdim=True)
        return Decision(batch.places.pad(places, BARRED), self._objects(batch, rows), torch.cat([here, mean], 1), rows)
