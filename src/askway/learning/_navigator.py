"""What DUET and HAMT share: their encoders, their memory, and the form of a decision."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from askway.learning._batches import Batch, Ragged
from askway.learning._config import NavigatorConfig
from askway.learning._encoders import Memory, PanoramaEncoder, Progress, TextEncoder
from askway.learning._layers import BARRED, CrossLayer, Reading, WordTable, head
from askway.learning._panorama import OBJECT
from askway.learning._vocabulary import Vocabulary

_DOUBTS = 4


@dataclass(frozen=True, eq=False)
class Decision:
    """Logits, with a row for each walk. Those of what cannot be chosen are far below the rest.

    Attributes:
        places: Stopping, and then each place of the walk's map.
        objects: Each row of its panorama.
        summary: What the decision was made from, for a head that decides whether to ask.
        rows: The panoramas' rows after they have read the text, end to end.
    """

    places: Tensor
    objects: Tensor
    summary: Tensor
    rows: Tensor


class NavigatorNetwork(nn.Module):
    def __init__(self, config: NavigatorConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        self.table = WordTable(len(vocabulary), config.width, config.dropout / 2)
        self.text, self.panorama = TextEncoder(config), PanoramaEncoder(config)
        self.progress = Progress(config) if config.recurrent else None
        self.steps = nn.Embedding(config.max_decisions + 1, config.width)
        self.object_head = head(config.width)
        self.ask_head = head(config.width, 2 * config.width + _DOUBTS) if config.asks else None
        nn.init.normal_(self.steps.weight, std=0.3)

    @property
    def device(self) -> torch.device:
        return self.table.weight.device

    def numbered(self, texts: Sequence[str]) -> list[list[int]]:
        return [self.vocabulary.numbers(text, self.config.max_words) for text in texts]

    def learn_words(self, more: Vocabulary) -> None:
        """Add those that it lacks, as for a new kind of place. The others keep their numbers and vectors."""
        known, self.vocabulary = self.table.weight, Vocabulary(list(dict.fromkeys(self.vocabulary.words + more.words)))
        self.table = WordTable(len(self.vocabulary), self.config.width, self.config.dropout / 2)
        self.table.weight.data[: len(known)] = known.data

    def read(self, texts: Sequence[Sequence[int]], memory: Memory | None = None) -> Memory:
        """Begin some episodes or, given their memory, carry on with texts that have grown."""
        text = self.text(self.table, texts, None if memory is None else memory.text)
        if memory is not None:
            more = (0, text.words.shape[1] - memory.matches.shape[1])
            matches, focus = nn.functional.pad(memory.matches, more), nn.functional.pad(memory.focus, more)
            return replace(memory, text=text, matches=matches, focus=focus)
        nothing, no_words = text.vectors.new_zeros(1, self.config.width), text.vectors.new_zeros(1, text.words.shape[1])
        focus = no_words[:, None] if self.progress is None else self.progress.first_focus(no_words.shape[1])
        return Memory(text, nothing, no_words, nothing, focus)

    def forward(self, memory: Memory, batch: Batch) -> Decision:
        """Add each walk's present place to the memory, and weigh what it can do there."""
        runs, episodes = batch.rows, batch.tensor(batch.episodes)
        rows, words = self.panorama(self.table, batch), memory.text.words[episodes]
        matches = ((batch.words[:, :, None] == words[runs.owner, None]).any(1) & (words[runs.owner] > 0)).float()
        for number, (walk, start) in enumerate(zip(batch.walks, runs.starts.tolist(), strict=True)):
            walk.remember(len(memory.rows) + start, len(memory.states) + number)
        states, focus = rows.new_zeros(len(words), rows.shape[1]), rows.new_zeros(len(words), 1, words.shape[1])
        if self.progress is not None:
            states, focus = self.progress(memory, batch, rows.index_select(0, runs.firsts), matches[runs.firsts])
            rows = rows + self.progress.tell(states).index_select(0, runs.owner)
        memory.rows, memory.matches = torch.cat([memory.rows, rows]), torch.cat([memory.matches, matches])
        memory.states, memory.focus = torch.cat([memory.states, states]), torch.cat([memory.focus, focus])
        return self._decide(memory, batch, rows, matches, focus)

    def ask_logits(self, decision: Decision, batch: Batch) -> Tensor:
        """The decision head sees what the choice was made from, and how sure it was."""
        assert self.ask_head is not None
        chances, steps = decision.places.softmax(1), batch.tensor([len(walk.trail) for walk in batch.walks])
        doubts = [chances.amax(1), chances[:, 0], torch.special.entr(chances).sum(1), steps / 10]
        return self.ask_head(torch.cat([decision.summary, 4 * torch.stack(doubts, 1)], 1).detach())[:, 0]

    def _decide(self, memory: Memory, batch: Batch, rows: Tensor, matches: Tensor, focus: Tensor) -> Decision:
        raise NotImplementedError

    def _cross_layers(self) -> nn.ModuleList:
        config = self.config
        return nn.ModuleList(CrossLayer(config.width, config.heads, config.hidden) for _ in range(config.cross_layers))

    def _reading(self, memory: Memory, batch: Batch, runs: Ragged, matches: Tensor, focus: Tensor) -> Reading:
        """`focus` has a row for each walk, or one for each row."""
        episodes = batch.tensor(batch.episodes)
        bias = (memory.text.words[episodes] == 0)[:, None, None] * BARRED
        if self.progress is not None:
            onward = focus[:, 1:]
            bias = bias + (onward[:, :, None] if len(focus) == len(episodes) else runs.pad(onward).transpose(1, 2))
        return Reading(memory.text, episodes, runs, runs.pad(matches), bias)

    def _objects(self, batch: Batch, rows: Tensor) -> Tensor:
        found = (batch.kinds == OBJECT).nonzero()[:, 0]
        logits = rows.new_full((len(rows),), BARRED).index_copy(0, found, self.object_head(rows[found])[:, 0])
        return batch.rows.pad(logits, BARRED)
