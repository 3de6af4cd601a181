"""DUET's two tasks of filling in what is masked. They share a rollout with those of choosing actions and objects."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from askway.learning import BARRED, END, HERE, MASK, UNKNOWN, Batch, NavigatorNetwork, Ragged
from askway.training.navigation._rollouts import Rollout, Stride

_WORD_SHARE, _VIEW_SHARE, _WEIGHT = 0.12, 0.08, 0.1


class Masking(nn.Module):
    """Heads that are needed only in pretraining. They score words by the navigator's own table."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.look = nn.MultiheadAttention(width, 2, batch_first=True)
        self.word, self.view = (nn.Sequential(nn.Linear(width, width), nn.LayerNorm(width)) for _ in range(2))

    def run(self, network: NavigatorNetwork, rollout: Rollout) -> tuple[list[Stride], dict[str, Tensor]]:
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
            is_chosen = (torch.rand(len(batch.kinds), device=batch.device) < _VIEW_SHARE) & (batch.kinds != HERE)
            rows = (is_chosen & (batch.words[:, 0] > 0)).nonzero()[:, 0]
            hidden_views.append((rows, batch.words[rows]))
            batch.words[rows] = 0
            batch.words[rows, 0] = MASK
            if batch.features is not None:
                batch.features[rows] = 0

        rollout.alter_words, rollout.alter_batch = mask_words, mask_views
        strides, losses = list(rollout), {}
        if hidden_words:
            losses["masked words"] = _WEIGHT * self._word_loss(network, rollout, hidden_words)
        guesses = torch.cat([each.decision.rows[rows] for each, (rows, _) in zip(strides, hidden_views, strict=True)])
        words = torch.cat([words for _, words in hidden_views])
        if (is_known := (words > UNKNOWN) & (words < len(network.vocabulary))).any():
            chances = self._logits(network, self.view(guesses)).log_softmax(1)
            losses["masked views"] = -_WEIGHT * chances.gather(1, words * is_known)[is_known].mean()
        return strides, losses

    def _word_loss(self, network: NavigatorNetwork, rollout: Rollout, hidden: Sequence[tuple[int, int, int]]) -> Tensor:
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
