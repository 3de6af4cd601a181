"""A judgement as a table."""

from askway.runs import Judgement, Table

_ROWS = {
    "qf": ("QF", "fluency of questions, from 1 to 10"),
    "af": ("AF", "fluency of answers, from 1 to 10"),
    **{
        f"{side[0]}_{key}": (f"{side[0].upper()} {title}", f"{side} against people's")
        for side in ("questions", "answers")
        for key, title in (("bleu4", "BLEU-4"), ("rouge_l", "ROUGE-L"), ("cider", "CIDEr"))
    },
}
_FAULTS = {
    "unwritten": "Questions and answers that a player's model failed to write, which get no mark",
    "unrated": "Questions and answers for which the judge gave no valid mark",
    "unasked": "Episodes with no question before the first move, which are compared as empty text",
    "errors": "Episodes that raised an error, and so have no dialog",
    "unplayed": "Episodes still to play",
}


def judgement_table(judgement: Judgement) -> Table:
    columns = [*judgement.splits.items(), ("all", judgement)]
    rows = [[_ROWS[key][0], *(_cell(each, key) for _, each in columns), _ROWS[key][1]] for key in judgement.metrics]
    kind = judgement.scene_kind
    notes = [
        "  ".join(f"{name}={value}" for name, value in judgement.labels.items()),
        f"In brackets: 95% intervals, clustered by {kind}. They need at least two {kind}s.",
        *(f"{text}: {count:,}." for key, text in _FAULTS.items() if (count := judgement.counts[key])),
    ]
    if usage := judgement.usage:
        spent = f", ${usage['spent_usd']:.4f} spent" if "spent_usd" in usage else ""
        notes.append(
            f"The judge: {usage['calls']:,} calls, {usage['input_tokens']:,} tokens in and "
            f"{usage['output_tokens']:,} out; {usage['requests']:,} requests beyond the cache{spent}."
        )
    title = f"{judgement.task}: the dialog (episodes: {judgement.episodes:,}, turns: {judgement.counts['turns']:,})"
    return Table(title=title, headings=["metric", *(name for name, _ in columns), ""], rows=rows, notes=notes)


def _cell(judgement: Judgement, key: str) -> str:
    if key not in judgement.metrics:
        return "n/a"
    digits = 2 if key in ("qf", "af") else 4
    mean, *ends = (f"{value:.{digits}f}" for value in (judgement.metrics[key], *judgement.intervals.get(key, ())))
    return f"{mean} ({' to '.join(ends)})" if ends else mean
