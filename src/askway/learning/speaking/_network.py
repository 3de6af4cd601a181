"""The speaker's network. Each word is either drawn from its vocabulary or copied from what is in sight."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import torch
from pydantic import BaseModel, ConfigDict, Field
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from askway.learning._batches import Ragged
from askway.learning._layers import BARRED, SelfLayer, WordTable
from askway.learning._panorama import BAG, OBJECT
from askway.learning._vocabulary import BEGIN, END, PAD, Vocabulary
from askway.learning._weights import Header, filled, load_tensors
from askway.learning.speaking._spelling import ENDINGS, MARKS, pieces_of, written
from askway.learning.speaking._subject import MOST_EDGES, SHAPES, Subject

_HEADS, _MOST_PIECES, _LONGEST_REPEAT = 4, 120, 5


class SpeakerConfig(BaseModel):
    """`asks` is whether it was taught questions, and `feature_size` is that of the image features, or 0 for words."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    width: Annotated[int, Field(ge=8, le=2048, multiple_of=_HEADS)] = 96
    layers: Annotated[int, Field(ge=1, le=12)] = 2
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    feature_size: Annotated[int, Field(ge=0, le=16384)] = 0
    asks: bool = True


class _Seen(NamedTuple):
    """Encoded subjects, padded. `words` has each row's `BAG` side by side, and `meanings` their vectors."""

    rows: Tensor
    is_real: Tensor
    words: Tensor
    meanings: Tensor


class _DecoderLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.recall, self.norm = nn.GRU(width, width, batch_first=True), nn.LayerNorm(width)
        self.look = nn.MultiheadAttention(width, _HEADS, batch_first=True)
        self.feed = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width))

    def forward(self, said: Tensor, seen: _Seen, state: Tensor | None) -> tuple[Tensor, Tensor]:
        recalled, state = self.recall(said, state)
        said = said + recalled
        said = said + self.look(self.norm(said), seen.rows, seen.rows, ~seen.is_real, need_weights=False)[0]
        return said + self.feed(said), state


class SpeakerNetwork(nn.Module):
    def __init__(self, config: SpeakerConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary, width = config, vocabulary, config.width
        self.words, self.drop = WordTable(len(vocabulary), width, config.dropout), nn.Dropout(config.dropout)
        self.kinds, self.steps = nn.Embedding(OBJECT + 1, width), nn.Embedding(MOST_EDGES + 2, width)
        self.shapes = nn.Linear(SHAPES, width)
        self.features = nn.Linear(config.feature_size, width) if config.feature_size else None
        self.encoder = nn.ModuleList(SelfLayer(width, _HEADS, 2 * width) for _ in range(config.layers))
        self.decoder = nn.ModuleList(_DecoderLayer(width) for _ in range(config.layers))
        self.seen_norm, self.said_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.draw, self.copy = nn.Linear(width, len(vocabulary)), nn.Linear(width, 2 * width + BAG)

    def log_chances(self, subjects: Sequence[Subject], texts: Sequence[str]) -> Tensor:
        """Of each piece of the texts that it is able to write, given those before it."""
        numbers = ([BEGIN, *map(self.vocabulary.number, pieces_of(text)[:_MOST_PIECES]), END] for text in texts)
        pieces = pad_sequence([self._tensor(each) for each in numbers], batch_first=True)
        seen, wanted = self._encode(subjects), pieces[:, 1:]
        drawn, copied, _ = self._decode(seen, pieces[:, :-1], [None] * len(self.decoder))
        is_known, is_there = wanted < len(self.vocabulary), seen.words[:, None] == wanted[..., None]
        chances = drawn.gather(2, (wanted * is_known)[..., None])[..., 0] * is_known + (copied * is_there).sum(2)
        return (chances[(wanted != PAD) & (is_known | is_there.any(2))] + 1e-12).log()

    @torch.inference_mode()
    def say(self, subject: Subject, max_words: int) -> str:
        """The likeliest piece each time. If it is cut short, it keeps the sentences that are whole."""
        seen, known = self._encode([subject]), len(self.vocabulary)
        spellings = [*self.vocabulary.words, *(word for number, word in subject.spellings.items() if number >= known)]
        spots = {self.vocabulary.number(word): known + at for at, word in enumerate(spellings[known:])}
        sources = self._tensor([spots.get(number, number) for number in seen.words[0].tolist()])
        suffixes = [self.vocabulary.number(piece) for piece in (*ENDINGS, *MARKS)]
        said, words, states = [BEGIN], 0, [None] * len(self.decoder)
        while True:
            drawn, copied, states = self._decode(seen, self._tensor([said[-1:]]), states)
            chances = nn.functional.pad(drawn[0, 0], (0, len(spots))).index_add(0, sources, copied[0, 0])
            chances[[*range(END + (not words)), *_barred(said, suffixes)]] = -1
            piece = int(chances.argmax())
            words += piece not in suffixes
            if piece == END or words > max_words:
                break
            said.append(piece)
        pieces = [spellings[each] for each in said[1:]]
        ends = [at + 1 for at, each in enumerate(pieces) if each in (".", "?")]
        return written(pieces[: ends[-1]] if ends and piece != END else pieces)

    def _encode(self, subjects: Sequence[Subject]) -> _Seen:
        def joined(name: str) -> Tensor:
            return self._tensor(np.concatenate([getattr(subject, name) for subject in subjects]))

        words = joined("words")
        runs = Ragged([len(subject.kinds) for subject in subjects], words.device)
        rows = self.words.bags(words) + self.kinds(joined("kinds")) + self.steps(joined("steps"))
        rows = rows + 2 * self.shapes(joined("shapes"))
        if self.features is not None:
            features = joined("features")
            rows = rows + self.features(self.drop(nn.functional.layer_norm(features, features.shape[1:])))
        for layer in self.encoder:
            rows = layer(rows, runs)
        words = runs.pad(words, PAD).flatten(1)
        return _Seen(runs.pad(self.drop(self.seen_norm(rows))), runs.is_real, words, self.words(words))

    def _decode(
        self, seen: _Seen, pieces: Tensor, states: Sequence[Tensor | None]
    ) -> tuple[Tensor, Tensor, list[Tensor | None]]:
        """The chances of drawing each word, and of copying each word in sight. Together they sum to 1."""
        said, after, width = self.words(pieces), [], self.config.width
        for layer, state in zip(self.decoder, states, strict=True):
            said, state = layer(self.drop(said), seen, state)
            after.append(state)
        said = self.said_norm(said)
        for_row, for_word, for_rank = self.copy(said).split([width, width, BAG], 2)
        by_place = (for_row @ seen.rows.mT * width**-0.5)[..., None] + for_rank[:, :, None]
        copies = by_place.flatten(2) + for_word @ seen.meanings.mT * width**-0.5
        chances = torch.cat([self.draw(said), copies.masked_fill(seen.words[:, None] == PAD, BARRED)], 2).softmax(2)
        drawn, copied = chances.split([len(self.vocabulary), copies.shape[2]], 2)
        return drawn, copied, after

    def _tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, device=self.draw.weight.device)


def _barred(said: Sequence[int], suffixes: Sequence[int]) -> list[int]:
    """What would repeat the last piece or a long phrase, or be an ending or a mark with no word before it."""
    run, last = _LONGEST_REPEAT, said[-1]
    repeats = [said[at + run] for at in range(len(said) - run) if said[at : at + run] == said[-run:]]
    endings, marks = suffixes[: len(ENDINGS)], suffixes[len(ENDINGS) :]
    return [last, *repeats, *(suffixes if last in (BEGIN, *marks) else endings if last in endings else ())]


def load_speaker(file: Path) -> tuple[SpeakerNetwork, Header]:
    tensors, header = load_tensors(file, "speaker")
    config = header.config_as(SpeakerConfig, file)
    return filled(lambda: SpeakerNetwork(config, Vocabulary(header.vocabulary)), tensors, file, "speaker"), header
