import math
import sys

import pytest

from askway.core import InputError
from askway.metrics import bleu4, cider, rouge_l
from askway.metrics._overlap import tokenized


@pytest.fixture
def scorers():
    pytest.importorskip("pycocoevalcap", reason="needs askway[text]")


def test_bleu_pools_its_counts_over_the_corpus(scorers):
    texts = ["Go up the stairs and stop.", "turn left at the door"]
    references = ["Go up the stairs and wait there, please", "Turn right at the door!"]
    precisions = (5 + 4) / 11 * (4 + 2) / 9 * (3 + 1) / 7 * (2 + 0) / 5
    assert bleu4(texts, references) == pytest.approx(math.exp(1 - 13 / 11) * precisions**0.25)
    assert bleu4(references, references) == pytest.approx(1)


def test_rouge_weighs_recall_above_precision(scorers):
    precision, recall = 3 / 4, 3 / 6
    expected = (1 + 1.2**2) * precision * recall / (recall + 1.2**2 * precision)
    assert rouge_l(["walk past a sofa"], ["walk slowly past the red sofa"]) == pytest.approx([expected])


def test_cider_ignores_what_every_reference_has(scorers):
    references = ["the red sofa here", "the blue bed there"]
    assert cider(references, references) == pytest.approx([10, 10])
    # "The" weighs nothing. Of the rest, 2 of 3 words, 2 of 3 pairs and 1 of 2 triples match.
    assert cider(["the red sofa now", "the"], references) == pytest.approx([10 * (2 / 3 + 2 / 3 + 1 / 2) / 4, 0])


def test_saying_nothing_scores_nothing(scorers):
    assert bleu4([""], ["?"]) == pytest.approx(0, abs=1e-5)
    assert rouge_l([""], ["?"]) == cider([""], ["?"]) == [0]


def test_tokens_are_the_penn_treebanks():
    text = "I'm by the chef\u2019s blue-navy chair... I can't, I cannot go 2.5 m (it's 'far')!"
    assert tokenized(text) == "i 'm by the chef 's blue-navy chair i ca n't i can not go 2.5 m it 's far"


@pytest.mark.parametrize(("texts", "references"), [([], []), (["a"], ["a", "b"]), ("a", "b")])
def test_each_text_needs_one_reference(scorers, texts, references):
    with pytest.raises(InputError, match="one reference for each"):
        rouge_l(texts, references)


def test_names_the_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pycocoevalcap.bleu.bleu", None)
    with pytest.raises(InputError, match=r"askway\[text\]"):
        bleu4(["a"], ["a"])
