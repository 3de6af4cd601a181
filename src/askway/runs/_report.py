"""report.html: one page that needs no other file and no network."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib.resources import files
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from askway.core import InputError
from askway.models import Usage
from askway.runs import _tables as tables
from askway.runs._figure import RunMaps
from askway.runs._folder import REPORT, PathLike, RunFolder, replacing
from askway.runs._inserts import Animations, Journals, Strips
from askway.runs._metrics import Metric, in_table_order, metric_named
from askway.runs._records import Record, errand_and_directions
from askway.runs._results import Result, read_plays, summarize_run
from askway.runs.maps import STYLE_SHEET, PageMaps, VisitMap

_MAX_EPISODES_SHOWN = 6000
_MAX_STRIP_BYTES = 15 * 2**20
_MAX_JOURNAL_BYTES = 20 * 2**20
_MAX_TRACKS_BYTES = 10 * 2**20
_LISTED_METRICS = ("spl", "ne", "dtc", "ndi", "gp", "le", "tl")


def report(*runs: PathLike, to: PathLike | None = None, episode: str | int | None = None) -> list[Result]:
    """Write each run's report.html again, or one page for them all at `to`, and return their figures.

    With `episode`, the page at `to` lists only that one, and so has room for its frames and journal.
    """
    folders = [RunFolder(run) for run in runs]
    if not folders:
        raise InputError("Name at least one run folder to report on.")
    only = None if episode is None else str(episode)
    if only is not None and to is None:
        raise InputError("A report on one episode needs a file of its own. Add --to FILE.html.")
    if only is not None and not any(record.id == only for folder in folders for record in folder.records()):
        raise InputError(f"There is no episode {only} in {', '.join(str(folder.path) for folder in folders)}.")
    if to is None:
        return [write_report([folder], folder.path / REPORT)[0] for folder in folders]
    if Path(to).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is a web page, so the name {to} should end with .html.")
    return write_report(folders, Path(to).expanduser(), only)


def write_report(folders: Sequence[RunFolder], file: Path, only: str | None = None) -> list[Result]:
    results = [summarize_run(folder, read_plays(folder)) for folder in folders]
    keys = in_table_order(key for result in results for key in result.metrics)
    listed = [metric_named(key) for key in _LISTED_METRICS if key in keys][:3]
    most, maps = _MAX_EPISODES_SHOWN // len(folders), PageMaps()
    index: list[list[object]] = []

    def episodes() -> Iterator[tuple[dict[str, Any], str]]:
        # The page is streamed, and writes `index` and the shared maps after these.
        for number, folder in enumerate(folders):
            run_maps, strips = RunMaps(folder), Strips(folder, _MAX_STRIP_BYTES // len(folders))
            journals = Journals(folder, _MAX_JOURNAL_BYTES // len(folders))
            animations = Animations(folder, _MAX_TRACKS_BYTES // len(folders))
            for record in islice((each for each in folder.records() if only in (None, each.id)), most):
                seed = record.seed if folder.manifest.settings.repeats > 1 else None
                cells = [_written(record, metric) for metric in listed]
                index.append([number, record.id, seed, record.scene, record.instruction, *record.outcome, cells])
                (frames, letters), chart = strips.of(record), run_maps.chart(record)
                details = _details(record) | frames | journals.of(record)
                if isinstance(chart, VisitMap):
                    errand, directions = errand_and_directions(record, chart.shop)
                    details |= {"errand": errand, "directions": directions} | animations.of(record, chart)
                yield details, maps.markup(chart.whole(letters))

    assets = files(__package__) / "templates"
    script = "".join((assets / name).read_text(encoding="utf-8") for name in ("journal.js", "town.js", "report.js"))
    environment = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.get_template("report.html").generate(
        runs=list(zip(folders, results, strict=True)),
        tables=tables,
        metrics=[metric_named(key) for key in keys],
        listed=listed,
        most=most,
        only=only,
        credits=_credits(folders),
        episodes=episodes(),
        index=index,
        shared_maps=maps.shared,
        map_styles=STYLE_SHEET,
        styles=(assets / "report.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with replacing(file) as stream:
        stream.writelines(part.encode() for part in page)
    return results


def _written(record: Record, metric: Metric) -> str:
    score = record.scores.get(metric.key)
    text = metric.write((fmean(score) if score else None) if isinstance(score, list) else score)
    return text if metric.unit else text.removesuffix(".00")


def _credits(folders: Sequence[RunFolder]) -> dict[tuple[str, str], list[str]]:
    """The works of each creator under each licence."""
    works: dict[tuple[str, str], list[str]] = {}
    for credit in sorted({credit for folder in folders for credit in folder.credits()}):
        works.setdefault((credit.creator, credit.licence), []).append(credit.work)
    return dict(sorted(works.items()))


def _details(record: Record) -> dict[str, Any]:
    metrics = map(metric_named, in_table_order(record.scores))
    turns = zip(record.trajectory.dialog, _guesses(record), strict=True)
    return {
        "split": record.split,
        "scores": [[metric.heading, _written(record, metric)] for metric in metrics],
        "history": [[turn.question, turn.answer] for turn in record.history],
        "dialog": [[turn.question, turn.answer, turn.decision, guess] for turn, guess in turns],
        "object": record.trajectory.object,
        "donor": record.donor,
        "usage": record.usage and asdict(Usage.total(record.usage.values())),
        "error": record.traceback or record.error,
    }


def _guesses(record: Record) -> Iterator[str]:
    """For each turn, how good the guide's guess of the place was; empty where it made none."""
    dialog, errors_m = record.trajectory.dialog, record.scores.get("le")
    measured = isinstance(errors_m, list) and len(errors_m) == sum(turn.located_at is not None for turn in dialog)
    coming_m = iter(errors_m if measured and isinstance(errors_m, list) else ())
    for turn in dialog:
        if turn.located_at is None:
            yield ""
        elif (error_m := next(coming_m, None)) is None:
            yield "guessed a place"
        else:
            yield f"guessed {error_m:.1f} m off" if error_m else "guessed the place exactly"
