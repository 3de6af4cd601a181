"""The network of both localizers. SCN scores each place alone; GCN also passes what it finds along the edges."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import torch
from pydantic import BaseModel, ConfigDict, Field
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from askway.core import Turn
from askway.geometry import Floats
from askway.learning._layers import BARRED, WordTable
from askway.learning._vocabulary import Vocabulary
from askway.learning._weights import Header, filled, load_tensors
from askway.learning.localizing._gazetteer import DOUBTS, FADES_M, HEADINGS, LAYOUT, Gazetteer
from askway.learning.localizing._query import MARKS, TERMS_A_WORD, Query, query_of

_DIRECTIONS = 8
# What a word's log-odds count for before any training, summed over the channels.
_FIRST_TRUST = 0.7


class LocalizerConfig(BaseModel):
    """`layers` are GCN's graph convolutions. `feature_size` is that of the image features, or 0 for words."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    kind: Literal["scn", "gcn"]
    width: Annotated[int, Field(ge=8, le=2048, multiple_of=2)] = 48
    layers: Annotated[int, Field(ge=1, le=12)] = 2
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.3
    feature_size: Annotated[int, Field(ge=0, le=16384)] = 0


class LocalizerNetwork(nn.Module):
    """A GRU reads the dialog, and says how far to trust each word's matches and in which direction the thing lies."""

    def __init__(self, config: LocalizerConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary, width = config, vocabulary, config.width
        self._is_graph = config.kind == "gcn"
        channels = TERMS_A_WORD * len(DOUBTS) * (1 + self._is_graph * len(FADES_M))
        self.words, self.drop = WordTable(len(vocabulary), width, config.dropout / 2), nn.Dropout(config.dropout)
        self.onward, self.backward = (nn.GRU(width + MARKS, width // 2, batch_first=True) for _ in range(2))
        self.trust, self.direction = nn.Linear(width, channels), nn.Linear(width, _DIRECTIONS)
        self.salience, self.query = nn.Linear(width, 1), nn.Linear(width, width)
        self.place = nn.Linear(width + LAYOUT + config.feature_size, width)
        self.join = nn.Linear(width + channels, width)
        self.convolutions = nn.ModuleList(nn.Linear(2 * width, width) for _ in range(self._is_graph * config.layers))
        self.rank = nn.Linear(width, 1)
        for layer in (self.trust, self.direction, self.rank):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)

    def read(self, queries: Sequence[Query]) -> list[Tensor]:
        """For each query, a vector for each word."""
        lengths = [len(query.words) for query in queries]
        words = self.words(self._tensor([word for query in queries for word in query.words]))
        rows = torch.cat([self.drop(words), torch.cat([self._tensor(each.marks) for each in queries])], 1)
        # Two passes over padded rows are much faster on a CPU than one over packed rows.
        runs = rows.split(lengths)
        onward = self.onward(pad_sequence(runs, batch_first=True))[0]
        backward = self.backward(pad_sequence([run.flip(0) for run in runs], batch_first=True))[0]
        both = zip(onward.unbind(), backward.unbind(), lengths, words.split(lengths), strict=True)
        return [torch.cat([ahead[:count], back[:count].flip(0)], 1) + own for ahead, back, count, own in both]

    def places(self, house: Gazetteer) -> Tensor:
        """A vector for each place, whatever is said."""
        bags = self.words.bags(self._tensor(house.bags))
        features = [] if house.features is None else [self._tensor(house.features)]
        return self.place(self.drop(torch.cat([bags - bags.mean(0), self._tensor(house.layout), *features], 1)))

    def forward(self, house: Gazetteer, places: Tensor, query: Query, read: Tensor) -> Tensor:
        """The log of each place's chance."""
        read = self.drop(read)
        trust = 2 * _FIRST_TRUST / self.trust.out_features * TERMS_A_WORD * self.trust(read).sigmoid()
        odds = self._tensor(house.log_odds(query, blurred=self._is_graph))
        evidence = (odds * (trust * self._tensor(query.marks[:, -1:]))).sum(1)
        meaning = self.query((self.salience(read).softmax(0) * read).sum(0))
        hidden = self.join(torch.cat([places * meaning, evidence - evidence.mean(0)], 1)).relu()
        for convolution in self.convolutions:
            hidden = hidden + convolution(torch.cat([hidden, self._tensor(house.adjacency) @ hidden], 1)).relu()
        scores = evidence.sum(1) + self.rank(self.drop(hidden))[:, 0]
        return scores.masked_fill(~self._tensor(house.is_reachable), BARRED).log_softmax(0)

    def headings(self, house: Gazetteer, places: Sequence[int], query: Query, read: Tensor) -> Tensor:
        """For each of these places, the log of each heading's chance, were the speaker there."""
        fits = self.direction(read).T @ self._tensor(house.bearings(query, places))
        turned = [fits[:, each].roll(-each * HEADINGS // _DIRECTIONS, 1) for each in range(_DIRECTIONS)]
        return torch.stack(turned).sum(0).log_softmax(1)

    @torch.inference_mode()
    def belief(self, house: Gazetteer, dialog: Sequence[Turn]) -> Floats:
        """The chance of each place and heading."""
        query = query_of(dialog, self.vocabulary)
        (read,) = self.read([query])
        places = self(house, self.places(house), query, read)
        logs = places[:, None] + self.headings(house, range(house.size), query, read)
        return logs.double().flatten().softmax(0).view_as(logs).numpy()

    def _tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, device=self.rank.weight.device)


def load_localizer(file: Path, model: str) -> tuple[LocalizerNetwork, Header]:
    tensors, header = load_tensors(file, model)
    config = header.config_as(LocalizerConfig, file)
    return filled(lambda: LocalizerNetwork(config, Vocabulary(header.vocabulary)), tensors, file, model), header
