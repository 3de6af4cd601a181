"""DUET (Chen et al. 2022): a coarse look at the whole map and a fine one at the panorama, fused by a gate."""

import torch
from torch import Tensor, nn

from askway.learning._batches import PLACE_NUMBERS, Batch
from askway.learning._config import NavigatorConfig
from askway.learning._encoders import Memory
from askway.learning._layers import BARRED, head
from askway.learning._navigator import Decision, NavigatorNetwork
from askway.learning._vocabulary import Vocabulary


class DuetNetwork(NavigatorNetwork):
    def __init__(self, config: NavigatorConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        width = config.width
        self.fine, self.coarse = self._cross_layers(), self._cross_layers()
        self.fine_norm, self.coarse_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.fine_head, self.coarse_head, self.gate = head(width), head(width), head(width, 2 * width)
        self.where = nn.Sequential(nn.Linear(PLACE_NUMBERS, width), nn.LayerNorm(width))
        self.stop = nn.Parameter(torch.randn(width) / 2)
        # The paper adds a constant too, which a softmax cannot see.
        self.distance_weight = nn.Parameter(-torch.linspace(0, 2, config.heads)[:, None, None])

    def _decide(self, memory: Memory, batch: Batch, rows: Tensor, matches: Tensor, focus: Tensor) -> Decision:
        reading = self._reading(memory, batch, batch.rows, matches, focus)
        for layer in self.fine:
            rows = layer(rows, reading)
        rows, places = self.fine_norm(rows), self._map(memory, batch)
        summary = torch.cat([rows.index_select(0, batch.rows.firsts), places.index_select(0, batch.places.firsts)], 1)
        gate = torch.sigmoid(self.gate(summary))[:, 0]
        fine = self.fine_head(rows)[:, 0] * (1 - gate)[batch.rows.owner]
        coarse = self.coarse_head(places)[:, 0] * gate[batch.places.owner]
        return Decision(fused(batch, 2 * fine, 2 * coarse), self._objects(batch, rows), summary, rows)

    def _map(self, memory: Memory, batch: Batch) -> Tensor:
        """A place that was visited is its panorama. Any other is the mean of the ways that faced it."""
        (sources, visits), runs = batch.sources, batch.places
        places = nn.functional.embedding_bag(sources, memory.rows, mode="mean", padding_idx=0)
        places = places + self.where(batch.place_numbers)
        places = places + self.steps(batch.tensor(batch.steps.clip(max=self.config.max_decisions)))
        places = places.index_add(0, runs.firsts, self.stop.expand(len(batch.walks), -1))
        reading = self._reading(
            memory, batch, runs, memory.matches[sources].amax(1), memory.focus.index_select(0, visits)
        )
        for layer in self.coarse:
            places = layer(places, reading, self.distance_weight * batch.distances[:, None])
        return self.coarse_norm(places)


def fused(batch: Batch, fine: Tensor, coarse: Tensor) -> Tensor:
    """A neighbour adds its own fine logit. A place further off adds those of the ways back, which lead to it."""
    (way_rows, ends), places = batch.ways, batch.places
    is_back = batch.steps[ends] > 0
    back, onward = batch.tensor(way_rows[is_back]), batch.tensor(way_rows[~is_back])
    going_back = fine.new_zeros(len(batch.walks)).index_add(0, batch.rows.owner[back], fine[back])
    added = going_back[places.owner].index_copy(0, batch.tensor(ends[~is_back]), fine[onward])
    added = added.index_copy(0, places.firsts, fine[batch.rows.firsts])
    return places.pad((coarse + added).masked_fill(batch.tensor(batch.steps > 0, torch.bool), BARRED), BARRED)
