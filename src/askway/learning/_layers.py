"""The transformer layers that the networks are made of. Each normalises before it acts, and adds what it finds."""

from dataclasses import dataclass, field

import torch
from torch import Tensor, nn

from askway.learning._batches import Ragged
from askway.learning._vocabulary import UNKNOWN

BARRED = -1e4
_MATCH_BIAS = 2.0


class WordTable(nn.Embedding):
    """Words beyond the vocabulary all look unknown. In training, some known ones do too."""

    def __init__(self, words: int, width: int, dropout: float) -> None:
        super().__init__(words, width, padding_idx=0)
        self._dropout = dropout
        with torch.no_grad():
            self.weight *= 0.5

    def known(self, words: Tensor) -> Tensor:
        is_lost = words >= self.num_embeddings
        if self.training:
            is_lost |= (torch.rand(words.shape, device=words.device) < self._dropout) & (words > UNKNOWN + 3)
        return words.masked_fill(is_lost, UNKNOWN)

    def forward(self, words: Tensor) -> Tensor:
        return super().forward(self.known(words))

    def bags(self, words: Tensor) -> Tensor:
        """One vector for each padded row of words, of about the same length however many there are."""
        total = nn.functional.embedding_bag(self.known(words), self.weight, mode="sum", padding_idx=0)
        return total * (words > 0).sum(1, keepdim=True).clamp(min=1).rsqrt()


def head(width: int, inputs: int = 0, outputs: int = 1) -> nn.Module:
    """DUET's: linear, ReLU, layer norm, linear."""
    return nn.Sequential(nn.Linear(inputs or width, width), nn.ReLU(), nn.LayerNorm(width), nn.Linear(width, outputs))


class SelfLayer(nn.Module):
    def __init__(self, width: int, heads: int, hidden: int) -> None:
        super().__init__()
        self._heads = heads
        self.norm, self.parts, self.out = nn.LayerNorm(width), nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.feed = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, hidden), nn.ReLU(), nn.Linear(hidden, width))

    def forward(self, rows: Tensor, runs: Ragged, bias: Tensor | None = None) -> Tensor:
        queries, keys, values = runs.pad(self.parts(self.norm(rows))).unflatten(2, (3, self._heads, -1)).unbind(2)
        mask = (~runs.is_real)[:, None, None] * BARRED
        queries, keys, values = (each.transpose(1, 2) for each in (queries, keys, values))
        scores = queries @ keys.mT * queries.shape[-1] ** -0.5 + (mask if bias is None else mask + bias)
        rows = rows + self.out(runs.unpad((scores.softmax(-1) @ values).transpose(1, 2).flatten(2)))
        return rows + self.feed(rows)


@dataclass(eq=False)
class Text:
    """Encoded texts, padded. `kept` holds what each layer has made of them, so that it does so once an episode."""

    words: Tensor
    vectors: Tensor
    kept: dict[nn.Module, Tensor] = field(default_factory=dict)

    def projected(self, layer: nn.Module, episodes: Tensor) -> Tensor:
        if layer not in self.kept:
            self.kept[layer] = layer(self.vectors)
        return self.kept[layer].index_select(0, episodes)


@dataclass(frozen=True, eq=False)
class Reading:
    """How some rows stand to their walks' texts.

    Attributes:
        matches: For each padded row and each word of the text, 1 if the row has that very word.
        bias: For each head too: where in the text to look, and which words are padding.
    """

    text: Text
    episodes: Tensor
    runs: Ragged
    matches: Tensor
    bias: Tensor


class CrossLayer(nn.Module):
    """Attends to the text, then to the other rows. Each head also reports how much it attended to exact matches."""

    def __init__(self, width: int, heads: int, hidden: int) -> None:
        super().__init__()
        self._heads = heads
        self.norm, self.query, self.parts = nn.LayerNorm(width), nn.Linear(width, width), nn.Linear(width, 2 * width)
        self.out, self.among = nn.Linear(width + heads, width), SelfLayer(width, heads, hidden)
        self.match_bias = nn.Parameter(torch.linspace(0, 1, heads)[:, None, None])

    def forward(self, rows: Tensor, reading: Reading, bias: Tensor | None = None) -> Tensor:
        runs, matches = reading.runs, reading.matches[:, None]
        queries = runs.pad(self.query(self.norm(rows))).unflatten(2, (self._heads, -1)).transpose(1, 2)
        keys, values = reading.text.projected(self.parts, reading.episodes).unflatten(2, (2, self._heads, -1)).unbind(2)
        scores = (queries * queries.shape[-1] ** -0.5) @ keys.permute(0, 2, 3, 1)
        weights = torch.addcmul(scores + reading.bias, _MATCH_BIAS * self.match_bias, matches).softmax(-1)
        found = (weights @ values.transpose(1, 2)).transpose(1, 2).flatten(2)
        matched = (weights * matches).sum(-1).transpose(1, 2)
        return self.among(rows + self.out(runs.unpad(torch.cat([found, 4 * matched], 2))), runs, bias)
