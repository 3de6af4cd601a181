"""Encoding a text, and the panoramas of a walk, into a memory that later decisions draw on."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from askway.learning._batches import ROW_NUMBERS, Batch, Ragged
from askway.learning._config import NavigatorConfig
from askway.learning._layers import BARRED, SelfLayer, Text, WordTable

_FOCUS_REACH = 12


@dataclass(eq=False)
class Memory:
    """All that the network has made of some episodes so far. Row 0 and visit 0 stand for nothing.

    Attributes:
        rows: Every row of every panorama, encoded, and in `matches` which of its text's words each has.
        states: For each visit, what the walk to it amounts to, and in `focus` where to look next in the text.
    """

    text: Text
    rows: Tensor
    matches: Tensor
    states: Tensor
    focus: Tensor


class TextEncoder(nn.Module):
    def __init__(self, config: NavigatorConfig) -> None:
        super().__init__()
        width = config.width
        self.positions = nn.Embedding(config.max_words, width)
        self.order = nn.GRU(width, width // 2, batch_first=True, bidirectional=True) if config.recurrent else None
        self.layers = nn.ModuleList(SelfLayer(width, config.heads, config.hidden) for _ in range(config.text_layers))
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(config.dropout)
        nn.init.normal_(self.positions.weight, std=0.1)

    def forward(self, table: WordTable, texts: Sequence[Sequence[int]], before: Text | None = None) -> Text:
        """Of texts that have grown, the GRU reads only what is new. Reading it all again takes most of the time."""
        device = table.weight.device
        runs = Ragged([len(text) for text in texts], device)
        words = runs.pad(torch.tensor([word for text in texts for word in text], device=device))
        vectors, is_new = self.positions.weight.new_zeros(*words.shape, table.embedding_dim), runs.is_real
        if before is not None and self.order is not None:
            more = (0, words.shape[1] - before.words.shape[1])
            is_kept = (nn.functional.pad(before.words, more) == words).cumprod(1).bool()
            vectors, is_new = nn.functional.pad(before.vectors, (0, 0, *more)) * is_kept[..., None], is_new & ~is_kept
        if lengths := [length for length in is_new.sum(1).tolist() if length]:
            spots = is_new.nonzero(as_tuple=True)
            vectors = vectors.index_put(spots, self._encoded(table(words[spots]), spots[1], lengths))
        return Text(words, vectors)

    def _encoded(self, rows: Tensor, positions: Tensor, lengths: list[int]) -> Tensor:
        runs, rows = Ragged(lengths, rows.device), self.dropout(rows) + self.positions(positions)
        if self.order is not None:
            packed = nn.utils.rnn.pack_padded_sequence(runs.pad(rows), lengths, batch_first=True, enforce_sorted=False)
            rows = rows + 2 * runs.unpad(nn.utils.rnn.pad_packed_sequence(self.order(packed)[0], batch_first=True)[0])
        for layer in self.layers:
            rows = layer(rows, runs)
        return self.dropout(self.norm(rows))


def _feature_layers(size: int, width: int) -> nn.Module:
    """Encoders differ widely in the length of their vectors, hence the first norm. The dropout is DUET's."""
    return nn.Sequential(nn.LayerNorm(size), nn.Dropout(0.4), nn.Linear(size, width), nn.LayerNorm(width))


class PanoramaEncoder(nn.Module):
    """Each row is the sum of what it shows, where it lies and its kind. A place's own row also gets their mean."""

    def __init__(self, config: NavigatorConfig) -> None:
        super().__init__()
        width, size = config.width, config.feature_size
        self.words, self.kinds = nn.Linear(width, width), nn.Embedding(4, width)
        self.numbers = nn.Sequential(
            nn.Linear(ROW_NUMBERS, width), nn.ReLU(), nn.Linear(width, width), nn.LayerNorm(width)
        )
        self.features = _feature_layers(size, width) if size else None
        self.layers = nn.ModuleList(
            SelfLayer(width, config.heads, config.hidden) for _ in range(config.panorama_layers)
        )
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(config.dropout)
        nn.init.normal_(self.kinds.weight, std=0.3)

    def forward(self, table: WordTable, batch: Batch) -> Tensor:
        runs = batch.rows
        rows = 2 * self.words(self.dropout(table.bags(batch.words))) + self.numbers(batch.row_numbers)
        if self.features is not None and batch.features is not None:
            rows = rows + self.features(batch.features)
        rows = self.norm(rows + self.kinds(batch.kinds))
        for layer in self.layers:
            rows = layer(rows, runs)
        return rows.index_add(0, runs.firsts, runs.pad(rows).sum(1) / runs.is_real.sum(1, keepdim=True))


class Progress(nn.Module):
    """Keeps the walk's place in the text. Each visit carries on from the one that led to it, not from the last in
    time, so going back to another branch takes up the text where that branch left it.
    """

    def __init__(self, config: NavigatorConfig) -> None:
        super().__init__()
        width = config.width
        self.cell, self.query, self.keys = (
            nn.GRUCell(2 * width, width),
            nn.Linear(width, width),
            nn.Linear(width, width),
        )
        self.out, self.tell = nn.Linear(2 * width + 2, width), nn.Linear(width, width)
        # At first, every head favours the next few words.
        shifts = torch.arange(-_FOCUS_REACH, _FOCUS_REACH + 1)
        self.onward = nn.Parameter(0.5 * torch.exp(-(((shifts - 4) / 5) ** 2)).repeat(1 + config.heads, 1))
        self.match_bias = nn.Parameter(torch.tensor([0.5, 0.5]))

    def _bias(self, focus: Tensor) -> Tensor:
        """For itself and for each head, where to look in the text, given where it has got to."""
        windows = nn.functional.pad(focus, (_FOCUS_REACH, _FOCUS_REACH)).unfold(1, 2 * _FOCUS_REACH + 1, 1)
        return (windows @ (6 * self.onward.flip(1).T)).mT

    def first_focus(self, words: int) -> Tensor:
        return self._bias(torch.eye(1, words, device=self.onward.device))

    def forward(self, memory: Memory, batch: Batch, here: Tensor, matches: Tensor) -> tuple[Tensor, Tensor]:
        episodes, came_by = batch.tensor(batch.episodes), [walk.came_by for walk in batch.walks]
        rows, visits = batch.tensor([(way.row, way.visit) if way else (0, 0) for way in came_by]).T
        state = self.cell(
            torch.cat([here, memory.rows.index_select(0, rows)], 1), memory.states.index_select(0, visits)
        )
        words, vectors = memory.text.words[episodes], memory.text.projected(self.keys, episodes)
        both = torch.stack([matches, memory.matches[rows]], 2)
        scores = (vectors @ self.query(state)[..., None])[..., 0] * state.shape[1] ** -0.5 + both @ self.match_bias
        focus = (scores + memory.focus.index_select(0, visits)[:, 0] + (words == 0) * BARRED).softmax(1)
        # How much of the text is left is what tells most surely when to stop.
        left = ((words > 0).sum(1) - focus @ torch.arange(words.shape[1], dtype=focus.dtype, device=focus.device)) / 20
        matched = 4 * (focus * matches).sum(1)
        read = torch.cat([state, (focus[:, None] @ vectors)[:, 0], left[:, None], matched[:, None]], 1)
        return state + torch.tanh(self.out(read)) / 2, self._bias(focus)
