"""DUET's two tasks of filling in what is masked. They share a rollout with those of choosing actions and objects."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

import torch
from torch import Tensor, nn

from askway.learning import BARRED, END, MASK, OBJECT, UNKNOWN, VIEW, WAY, Batch, Memory, NavigatorNetwork, Ragged, Walk
from askway.training.navigation._rollouts import Stride

_WORD_SHARE, _VIEW_SHARE, _WEIGHT, _SHARPNESS = 0.12, 0.08, 0.1, 10.0


class Walks(Protocol):
    """Walks whose words and batches can be altered before the network reads them."""

    alter_words: Callable[[list[list[int]]], list[list[int]]]
    alter_batch: Callable[[Batch], None]
    memory: Memory

    @property
    def walks(self) -> Sequence[Walk]: ...

    def __iter__(self) -> Iterator[Stride]: ...


class Masking(nn.Module):
    """Heads that are needed only in pretraining. They score words by the navigator's own table.

    A view that has features in place of words must be told from the batch's other masked views. Rows of the
    `kinds` are masked, and their loss has the `name`.
    """

    def __init__(
        self, width: int, feature_size: int, kinds: Sequence[int] = (WAY, VIEW, OBJECT), name: str = "masked views"
    ) -> None:
        super().__init__()
        self._kinds, self._name = kinds, name
        self.look = nn.MultiheadAttention(width, 2, batch_first=True)
        self.word, self.view = (nn.Sequential(nn.Linear(width, width), nn.LayerNorm(width)) for _ in range(2))
        self.features = nn.Linear(width, feature_size) if feature_size else None

    def run(self, network: NavigatorNetwork, rollout: Walks) -> tuple[list[Stride], dict[str, Tensor]]:
        hidden_words: list[tuple[int, int, int]] = []
        hidden_views: list[tuple[Tensor, Tensor]] = []

        def mask_words(texts: list[list[int]]) -> list[list[int]]:
            for number, text in enumerate(texts):
                for at in (torch.rand(len(text)) < _WORD_SHARE).nonzero()[:, 0].tolist():
                    if END < text[at] < len(network.vocabulary):
                        hidden_words.append((number, at, text[at]))
                        text[at] = MASK
            return texts

        def mask_views(batch: Batch) -> None:
            is_chosen = torch.rand(len(batch.kinds), device=batch.device) < _VIEW_SHARE
            is_chosen &= torch.isin(batch.kinds, batch.tensor(self._kinds))
            content = batch.words if self.features is None or batch.features is None else batch.features
            rows = (is_chosen & content.any(1)).nonzero()[:, 0]
            hidden_views.append((rows, content[rows]))
            batch.words[rows] = 0
            batch.words[rows, 0] = MASK
            if batch.features is not None:
                batch.features[rows] = 0

        rollout.alter_words, rollout.alter_batch = mask_words, mask_views
        strides, losses = list(rollout), {}
        if hidden_words:
            losses["masked words"] = _WEIGHT * self._word_loss(network, rollout, hidden_words)
        guesses = torch.cat([each.decision.rows[rows] for each, (rows, _) in zip(strides, hidden_views, strict=True)])
        contents = torch.cat([content for _, content in hidden_views])
        if (loss := self._view_loss(network, guesses, contents)) is not None:
            losses[self._name] = _WEIGHT * loss
        return strides, losses

    def _view_loss(self, network: NavigatorNetwork, guesses: Tensor, contents: Tensor) -> Tensor | None:
        if self.features is None:
            is_known = (contents > UNKNOWN) & (contents < len(network.vocabulary))
            chances = self._logits(network, self.view(guesses)).log_softmax(1)
            return -chances.gather(1, contents * is_known)[is_known].mean() if is_known.any() else None
        wanted, guessed = (
            nn.functional.normalize(each) for each in (contents - contents.mean(0), self.features(guesses))
        )
        own = torch.arange(len(contents), device=contents.device)
        return nn.functional.cross_entropy(_SHARPNESS * guessed @ wanted.T, own) if len(contents) > 1 else None

    def _word_loss(self, network: NavigatorNetwork, rollout: Walks, hidden: Sequence[tuple[int, int, int]]) -> Tensor:
        """Each gap in the text looks at the places and the ways of its walk."""
        trails = [[row for step in walk.trail for row in step] for walk in rollout.walks]
        runs, memory = Ragged([len(trail) for trail in trails], network.device), rollout.memory
        seen = runs.pad(memory.rows[torch.tensor([row for trail in trails for row in trail], device=network.device)])
        texts = memory.text.vectors
        found, _ = self.look(texts, seen, seen, key_padding_mask=~runs.is_real * BARRED, need_weights=False)
        episodes, spots, words = torch.tensor(hidden, device=network.device).T
        return nn.functional.cross_entropy(self._logits(network, self.word((texts + found)[episodes, spots])), words)

    @staticmethod
    def _logits(network: NavigatorNetwork, guesses: Tensor) -> Tensor:
        return guesses @ network.table.weight.T * (4 / guesses.shape[1]) ** 0.5
