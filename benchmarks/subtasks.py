"""Measure subtask decomposition against the sub-instructions of Fine-Grained R2R: the figures in docs/strider.md.

    python benchmarks/subtasks.py FGR2R_val_unseen.json.gz [--model SPEC] [--limit N]

A boundary is the number of words before a cut. FGR2R's words are lemmas, so they are aligned with the instruction's.
"""

import argparse
import ast
import difflib
import gzip
import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from askway.language import split_subtasks

LINKS = {"and", "then"}


def stems(text: str) -> list[str]:
    return [word[:3] for word in re.findall(r"[a-z0-9]+", text.lower()) if word not in LINKS]


def boundaries(instruction: str, parts: Sequence[str]) -> set[int]:
    """Where each part but the first begins among the instruction's words. A reworded part is placed by overlap."""
    own, words = stems(instruction), [stems(part) for part in parts]
    matcher = difflib.SequenceMatcher(None, [word for part in words for word in part], own, autojunk=False)
    places = {a + step: b + step for a, b, size in matcher.get_matching_blocks() for step in range(size)}
    found = set()
    for start in np.cumsum([len(part) for part in words])[:-1].tolist():
        if later := [at for at in places if at >= start]:
            found.add(places[min(later)] - (min(later) - start))
    return found - {0}


def report(name: str, split: Callable[[str], Sequence[str]], cases: Sequence[tuple[str, list[str]]]) -> None:
    rows = []
    for instruction, human in cases:
        ours, theirs = boundaries(instruction, split(instruction)), boundaries(instruction, human)
        rows.append((len(ours & theirs), len(ours), len(theirs), ours == theirs, len(ours) == len(theirs)))
    shared, cut, wanted, exact, as_many = np.mean(rows, axis=0)
    print(
        f"{name}: precision {shared / max(cut, 1e-9):.1%}, recall {shared / wanted:.1%}, "
        f"F1 {2 * shared / (cut + wanted):.1%}; "
        f"the same cuts in {exact:.1%} of {len(rows)} instructions and as many in {as_many:.1%}; "
        f"{cut + 1:.1f} subtasks against {wanted + 1:.1f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--limit", type=int)
    options = parser.parse_args()
    paths = json.loads(gzip.decompress(options.file.read_bytes()))
    cases = [
        (instruction, [" ".join(words) for words in parts])
        for path in paths
        for instruction, parts in zip(path["instructions"], ast.literal_eval(path["new_instructions"]), strict=False)
    ]
    cases = cases[:: max(1, len(cases) // (options.limit or len(cases)))][: options.limit]
    report("sentences", lambda text: re.split(r"(?<=[.!?])\s+", text.strip()), cases)
    report("rules", split_subtasks, cases)
    if options.model:
        from askway.agents.strider._model_planner import ModelPlanner
        from askway.models import Models, open_model

        model = open_model(options.model)
        report(options.model, ModelPlanner(model, Models().journal).decompose, cases)
