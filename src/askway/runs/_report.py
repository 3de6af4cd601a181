"""report.html: one page that needs no other file and no network."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib.resources import files
from itertools import islice
from pathlib import Path
from statistics import fmean
from string import ascii_uppercase
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from askway.core import InputError
from askway.models import Usage
from askway.runs import _tables as tables
from askway.runs._figure import RunMaps
from askway.runs._folder import REPORT, PathLike, RunFolder, replacing
from askway.runs._metrics import Metric, in_table_order, metric_named
from askway.runs._records import Record
from askway.runs._results import Result, read_plays, summarize_run
from askway.runs.maps import STYLE_SHEET, PageMaps

_MAX_EPISODES_SHOWN = 6000
_MAX_STRIP_BYTES = 15 * 2**20
_MAX_JOURNAL_BYTES = 20 * 2**20
_LISTED_METRICS = ("spl", "ne", "dtc", "gp", "le", "tl")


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
            run_maps, strips = RunMaps(folder), _Strips(folder, _MAX_STRIP_BYTES // len(folders))
            journals = _Journals(folder, _MAX_JOURNAL_BYTES // len(folders))
            for record in islice((each for each in folder.records() if only in (None, each.id)), most):
                seed = record.seed if folder.manifest.settings.repeats > 1 else None
                cells = [_written(record, metric) for metric in listed]
                index.append([number, record.id, seed, record.scene, record.instruction, *record.outcome, cells])
                frames, letters = strips.of(record)
                yield (
                    _details(record) | frames | journals.of(record),
                    maps.markup(run_maps.chart(record).whole(letters)),
                )

    assets = files(__package__) / "templates"
    script = "".join((assets / name).read_text(encoding="utf-8") for name in ("journal.js", "report.js"))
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


class _Strips:
    """The frames of one run's episodes, until they have used up their share of the page."""

    def __init__(self, folder: RunFolder, budget_bytes: int) -> None:
        self._folder, self._left_bytes = folder, budget_bytes

    def of(self, record: Record) -> tuple[dict[str, Any], dict[str, int]]:
        """What the page's script needs, and the index in the path of each frame that has a letter on the map."""
        if not record.frames:
            return {"unframed": record.error is None and record.trajectory.path[0].place is None}, {}
        strip = self._folder.strip(record) if self._left_bytes > 0 else None
        if strip is None:
            return {"unframed": True}, {}
        self._left_bytes -= len(strip)
        unused = iter(ascii_uppercase)
        letters = [next(unused, "") if frame.marked else "" for frame in record.frames]
        lettered = list(zip(letters, record.frames, strict=True))
        frames = [[letter, frame.visit, frame.caption] for letter, frame in lettered]
        details = {"frames": frames, "strip": base64.b64encode(strip).decode()}
        return details, {letter: frame.visit for letter, frame in lettered if letter}


class _Journals:
    """The journals of one run's episodes, until they have used up their share of the page."""

    def __init__(self, folder: RunFolder, budget_bytes: int) -> None:
        self._folder, self._left_bytes = folder, budget_bytes

    def of(self, record: Record) -> dict[str, Any]:
        if not (size := self._folder.journal_bytes(record)):
            return {}
        if size > self._left_bytes:
            return {"journal": "left out"}
        self._left_bytes -= size
        journal = self._folder.journal(record)
        return {"journal": journal.model_dump(exclude_defaults=True) if journal else "damaged"}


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
