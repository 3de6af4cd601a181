"""Results as rows of text, for the terminal and the report alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from askway.runs._cast import NO_PLAYER
from askway.runs._compare import Comparison
from askway.runs._costs import dollars
from askway.runs._metrics import in_table_order, metric_named
from askway.runs._results import Result


@dataclass(frozen=True, kw_only=True)
class Table:
    """A row for each metric. The first column names it; `notes` carry the labels and go wherever the table goes."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str]


def players(result: Result) -> str:
    if result.agent is None:
        return "predictions"
    if result.agent == NO_PLAYER:
        return f"{result.guide} guide"
    if result.guide == "passers-by":
        return f"{result.agent} with passers-by"
    return result.agent if result.guide == NO_PLAYER else f"{result.agent} with {result.guide} guide"


def extent(result: Result) -> str:
    repeats = f", each under {result.repeats} seeds" if result.repeats > 1 else ""
    return f"{_count(result.episodes, 'episode')} in {_count(result.houses, result.scene_kind)}{repeats}"


def warnings(result: Result) -> list[str]:
    found = {
        f"{_count(result.errors, 'episode')} raised an error, and scored as failed. Repeat the command to retry.": (
            result.errors
        ),
        f"Unfinished: {_count(result.unplayed, 'episode')} still to play. Repeat the run's command.": result.unplayed,
        "There are no figures: these episodes withhold their goals.": result.episodes and not result.metrics,
        f"Intervals need at least two {result.scene_kind}s.": result.metrics and result.houses < 2,
    }
    return [text for text, applies in found.items() if applies] + _model_warnings(result)


def _model_warnings(result: Result) -> list[str]:
    if (usage := result.usage) is None or not result.episodes:
        return []
    if not usage.calls and not usage.requests:
        return ["No player asked a model anything, so these figures owe nothing to it."]
    if usage.unanswered:
        return [f"{usage.unanswered:,} of {_count(usage.calls, 'call')} to a model ended with no valid reply."]
    return []


def model_counts(result: Result) -> dict[str, str]:
    """What the models were asked and what it cost."""
    if (usage := result.usage) is None:
        return {}
    counts = {
        "calls": f"{usage.calls:,}",
        "invalid replies": f"{usage.invalid:,}",
        "unanswered": f"{usage.unanswered:,}",
        "tokens": f"{usage.input_tokens:,} in and {usage.output_tokens:,} out",
        "requests sent": f"{usage.requests:,}",
    }
    costs = {"spent": usage.spent_usd, "cost without the cache": usage.cost_usd, "whole run about": usage.estimate_usd}
    return counts | {name: dollars(usd) for name, usd in costs.items() if usd is not None}


def result_table(result: Result) -> Table:
    """One run's figures, with a column for each split where there are several."""
    counts = "; ".join(f"{name} {value}" for name, value in model_counts(result).items())
    notes = [_labels(result.labels), *([f"Models: {counts}."] if counts else []), *warnings(result)]
    title = f"{result.task}: {players(result)}, {extent(result)}"
    if result.splits:
        columns = {f"{name} ({part.episodes:,})": part for name, part in result.splits.items()} | {"all": result}
        rows = [
            [metric_named(key).heading, *(_cell(part, key) for part in columns.values())]
            for key in in_table_order(result.metrics)
        ]
        notes.insert(1, f"In brackets: 95% intervals, clustered by {result.scene_kind}.")
        return Table(title=title, headings=["metric", *columns], rows=rows, notes=notes)
    rows = [
        [
            metric.heading,
            metric.write(result.metrics[metric.key]),
            metric.write_interval(result.intervals.get(metric.key)),
            *([metric.write(result.spread.get(metric.key))] if result.spread else []),
            metric.meaning,
        ]
        for metric in map(metric_named, result.metrics)
    ]
    headings = ["metric", "mean", "95% interval", *(["seed SD"] if result.spread else []), ""]
    return Table(title=title, headings=headings, rows=rows, notes=notes)


def comparison_table(comparison: Comparison) -> Table:
    first, second = comparison.first, comparison.second
    rows = []
    for metric in map(metric_named, in_table_order([*first.metrics, *second.metrics])):
        interval = comparison.intervals.get(metric.key)
        rows.append(
            [
                metric.heading,
                metric.write(first.metrics.get(metric.key)),
                metric.write(second.metrics.get(metric.key)),
                metric.write(comparison.differences.get(metric.key), signed=True),
                metric.write_interval(interval, signed=True),
                "*" if interval and not interval[0] <= 0 <= interval[1] else "",
            ]
        )
    notes = []
    for name, result in (("A", first), ("B", second)):
        notes += [f"{name}: {players(result)} ({result.folder})"]
        notes += [f"   {note}" for note in (_labels(result.labels), *warnings(result))]
    notes.append(f"* The interval, paired by episode and clustered by {first.scene_kind}, leaves out zero.")
    if comparison.unpaired:
        notes.append(f"Left out: {_count(comparison.unpaired, 'episode')} that only one run has.")
    title = f"{first.task}: {_count(first.episodes, 'paired episode')} in {_count(first.houses, first.scene_kind)}"
    return Table(title=title, headings=["metric", "A", "B", "B - A", "95% interval", ""], rows=rows, notes=notes)


def _cell(result: Result, key: str) -> str:
    metric, interval = metric_named(key), result.intervals.get(key)
    spread = f" SD {metric.write(result.spread[key])}" if key in result.spread else ""
    return (
        metric.write(result.metrics.get(key)) + (f" ({metric.write_interval(interval)})" if interval else "") + spread
    )


def _labels(labels: Mapping[str, str]) -> str:
    return "  ".join(f"{name}={value}" for name, value in labels.items())


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
