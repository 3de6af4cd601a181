"""How much generated text shares with what people wrote, by the COCO caption scorers. Each text has one reference."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from askway.core import InputError

# The scorers are pure Python, but their tokenizer needs Java. These rules give its Penn Treebank tokens.
_CLITIC = re.compile(r"(?<=\w)(n't|'(?:s|m|d|re|ve|ll))\b")
_TOKEN = re.compile(r"n't\b|(?<= )'(?:s|m|d|re|ve|ll)\b|\d+(?:[.,:]\d+)+|\w+(?:[-/']\w+)*|[&%$#+=*~/]")
_RUN_TOGETHER = re.compile(r"\b(can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b))")


def bleu4(texts: Sequence[str], references: Sequence[str]) -> float:
    """BLEU-4 of the whole corpus, from 0 to 1. It is not a mean over the texts."""
    scores, _ = _scorer("bleu").Bleu(4).compute_score(*_corpus(texts, references), verbose=0)
    return float(scores[3])


def rouge_l(texts: Sequence[str], references: Sequence[str]) -> list[float]:
    """Each text's ROUGE-L, from 0 to 1: the F-measure, with beta 1.2, of the longest common subsequence."""
    truth, said = _corpus(texts, references)
    _, scores = _scorer("rouge").Rouge().compute_score(truth, said)
    # The scorer takes an empty text for one word.
    return [float(score) if said[number][0] else 0.0 for number, score in enumerate(scores)]


def cider(texts: Sequence[str], references: Sequence[str]) -> list[float]:
    """Each text's CIDEr-D, from 0 to 10. Words are weighed by how rare they are among these references."""
    truth, said = _corpus(texts, references)
    if not any(reference for (reference,) in truth.values()):
        return [0.0] * len(texts)
    _, scores = _scorer("cider").Cider().compute_score(truth, said)
    return [float(score) for score in scores]


def tokenized(text: str) -> str:
    spaced = _RUN_TOGETHER.sub(r"\1 ", _CLITIC.sub(r" \1", text.lower().replace("\u2019", "'")))
    return " ".join(_TOKEN.findall(spaced))


def _corpus(texts: Sequence[str], references: Sequence[str]) -> list[dict[int, list[str]]]:
    if isinstance(texts, str) or isinstance(references, str) or not 0 < len(texts) == len(references):
        raise InputError("Give a list of at least one text, and a list with one reference for each.")
    return [{number: [tokenized(text)] for number, text in enumerate(side)} for side in (references, texts)]


def _scorer(name: str) -> Any:
    try:
        return import_module(f"pycocoevalcap.{name}.{name}")
    except ImportError as error:
        raise InputError("BLEU-4, ROUGE-L and CIDEr need an extra: pip install 'askway[text]'") from error
