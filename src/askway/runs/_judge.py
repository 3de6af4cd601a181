"""Judging what was said in a run, as DialNav does: its fluency, and its likeness to what people said there."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from statistics import pvariance
from tempfile import TemporaryDirectory
from typing import Literal, TypeVar

from pydantic import BaseModel
from rich.console import Console
from rich.progress import track
from scipy.special import stdtrit

from askway import metrics
from askway.agents.scout import NO_QUESTION
from askway.core import InputError, Turn
from askway.guides import NO_ANSWER
from askway.models import ChatModel, Ledger, OpenModel, ReplyError, prompt_from
from askway.runs._cast import build_task, describe_error, find_role
from askway.runs._folder import PathLike, RunFolder
from askway.runs._model_choice import RULES, choose_models
from askway.runs._plan import check_counts, data_folder, episode_set
from askway.runs._records import Record, scene_kind
from askway.runs._statistics import Interval, Scored, mean_interval, samples
from askway.tasks import Scores

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")
_SIDES = {"q": "question", "a": "answer"}
_FIGURES = ("qf", "af", *(f"{side}_{name}" for side in _SIDES for name in ("bleu4", "rouge_l", "cider")))
_REQUESTS_AT_ONCE = 8


class Mark(BaseModel):
    fluency: Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """The figures of a run's dialog.

    Attributes:
        metrics: `qf` and `af` if there was a judge; `q_bleu4`, `q_rouge_l`, `q_cider` and the same for `a` if the
            episodes have a human turn.
        intervals: 95% intervals, clustered by house.
        counts: `turns`, and what was amiss: `unwritten`, `unrated`, `unasked`, `errors` and `unplayed`.
        labels: The run's, and `judge`.
        usage: The judge's calls, tokens, requests and, with prices, `spent_usd`.
        splits: Where the episodes come from several splits, the judgement of each.
    """

    task: str
    episodes: int
    metrics: Mapping[str, float]
    intervals: Mapping[str, Interval]
    counts: Mapping[str, int]
    labels: Mapping[str, str]
    usage: Mapping[str, float] = field(default_factory=dict)
    splits: Mapping[str, "Judgement"] = field(default_factory=dict)
    scene_kind: str = "house"

    def to_dict(self) -> dict[str, object]:
        """The object that `--json` prints."""
        splits = {name: each.to_dict() for name, each in self.splits.items()}
        return {
            "task": self.task,
            "episodes": self.episodes,
            **self.counts,
            "metrics": dict(self.metrics),
            "intervals": {key: list(interval) for key, interval in self.intervals.items()},
            "labels": dict(self.labels),
        } | {key: value for key, value in {"usage": dict(self.usage), "splits": splits}.items() if value}


@dataclass(frozen=True, slots=True)
class _Pair:
    """What a player said where a person said `human`."""

    record: Record
    said: str
    human: str


def judge(
    run: PathLike,
    *,
    model: str | ChatModel | None = None,
    base_url: str | None = None,
    max_cost: float | None = None,
    concurrency: int | None = None,
    settings: Mapping[str, object] | None = None,
    episodes: PathLike | None = None,
    data: PathLike | None = None,
) -> Judgement:
    """Have `model` mark the fluency of every turn, and compare the turns of a `respeak` run with people's.

    The model's options and `settings` are those of `run`, and `max_cost` caps this call alone. `episodes` and `data`
    say where the run's files are, if they have moved.
    """
    check_counts(concurrency=concurrency)
    folder = RunFolder(run)
    manifest, records = folder.manifest, list(folder.records())
    if not any(record.trajectory.dialog for record in records):
        raise InputError(f"Nothing was said in {folder.path}. Judge a run in which the agent asks a guide.")
    humans = _human_turns(folder, episodes, data)
    if humans:
        metrics.bleu4([""], [""])  # A missing extra must be found before the model is paid.
    with TemporaryDirectory() as scratch:
        ledger = Ledger(Path(scratch, "spending.json"), max_cost)
        rater = _open(model, base_url, max_cost, settings or {}, ledger)
        if rater is None and not humans:
            raise InputError(
                f"There is nothing to judge {folder.path} by. For fluency, give --model. For BLEU-4, ROUGE-L and "
                "CIDEr, play RAIN's episodes with --set respeak=alone."
            )
        marks = _marks(rater, _all_said(records), concurrency) if rater else {}
        usage = _usage(rater, ledger)
    labels = manifest.labels | ({"judge": rater.name} if rater else {})
    by_split = _grouped(records, lambda record: record.split)
    whole, *parts = (
        _judged(each, marks, humans, task=manifest.settings.task, labels=labels)
        for each in (records, *(by_split.values() if len(by_split) > 1 else ()))
    )
    unplayed = max(manifest.episodes * manifest.settings.repeats - len(records), 0)
    return replace(
        whole,
        counts={**whole.counts, "unplayed": unplayed},
        usage=usage,
        splits=dict(zip(by_split, parts, strict=False)),
    )


def _human_turns(folder: RunFolder, episodes: PathLike | None, data: PathLike | None) -> dict[tuple[str, str], Turn]:
    manifest, settings = folder.manifest, folder.manifest.settings
    if settings.set.get("respeak", "no") == "no":
        return {}
    episodes, data = episodes or manifest.sources.get("episodes"), data or manifest.sources.get("data")
    for source in (episodes, data):
        if source and not Path(source).expanduser().exists():
            raise InputError(f"The human turns need {source}, which is gone. Give --episodes and --data.")
    task = build_task(find_role("task", settings.task), settings.set, data=data_folder(settings.task, episodes, data))
    found = episode_set(task, episodes, settings.split)
    if found.fingerprint != manifest.fingerprints.get("episodes"):
        raise InputError(f"{episodes} does not hold the episodes that {folder.path} played. Give those as --episodes.")
    return {(each.split, each.id): turn for each in found.episodes if (turn := getattr(each, "human_turn", None))}


def _said(record: Record, side: str) -> list[str]:
    return [getattr(turn, _SIDES[side]) for turn in record.trajectory.dialog]


def _all_said(records: Sequence[Record]) -> list[str]:
    return [text for record in records for side in _SIDES for text in _said(record, side)]


def _is_unwritten(text: str) -> bool:
    """The apology for a model's failure is fluent, but is not the model's. A low word limit may have cut it."""
    return text.startswith("Sorry,") and (NO_QUESTION.startswith(text) or NO_ANSWER.startswith(text))


def _open(
    model: str | ChatModel | None,
    base_url: str | None,
    max_cost: float | None,
    settings: Mapping[str, object],
    ledger: Ledger,
) -> ChatModel | None:
    for key in settings:
        if not key.startswith("model."):
            raise InputError(f"The judge has no setting {key!r}. It has only model.KEY: see docs/models.md.")
    spec = model if isinstance(model, str) else RULES
    choice = choose_models(spec, None, base_url=base_url, vision_base_url=None, settings=settings)
    if max_cost is not None:
        choice.check_cap(max_cost)
    if chosen := choice.chosen.get("planner"):
        return chosen.open(ledger)
    return None if isinstance(model, str) else model


def _usage(rater: ChatModel | None, ledger: Ledger) -> dict[str, float]:
    if not isinstance(rater, OpenModel):
        return {}
    spending = ledger.read()
    spent = {} if rater.options.input_price is None else {"spent_usd": spending.spent_usd}
    return asdict(rater.usage) | {"requests": spending.requests} | spent


def _marks(rater: ChatModel, texts: Iterable[str], concurrency: int | None) -> dict[str, int | None]:
    """Each text's mark, or None where the judge gave none."""

    def mark(text: str) -> int | None:
        try:
            return rater.ask(prompt_from("askway.runs", "fluency", text=text), Mark).fluency
        except ReplyError:
            return None
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"The judge stopped: {describe_error(error)}. Repeat the command to go on.") from error

    wanted = [text for text in dict.fromkeys(texts) if not _is_unwritten(text)]
    is_served, console = rater.name.startswith("openai/"), Console(stderr=True)
    pool = ThreadPoolExecutor(concurrency or _REQUESTS_AT_ONCE)
    try:
        marks = pool.map(mark, wanted) if is_served else map(mark, wanted)
        shown = track(marks, "Judging", len(wanted), console=console, transient=True, disable=not console.is_terminal)
        return dict(zip(wanted, shown, strict=True))
    finally:
        pool.shutdown(cancel_futures=True)


def _judged(
    records: Sequence[Record],
    marks: Mapping[str, int | None],
    humans: Mapping[tuple[str, str], Turn],
    *,
    task: str,
    labels: Mapping[str, str],
) -> Judgement:
    plays, figures = [], {}
    for side, noun in _SIDES.items():
        for record in records:
            plays.append(
                _play(record, {f"{side}f": [mark for text in _said(record, side) if (mark := marks.get(text))]})
            )
        pairs = [
            _Pair(record, _said(record, side)[0] if _asked_at_once(record) else "", getattr(turn, noun))
            for record in records
            if (turn := humans.get((record.split, record.id))) and getattr(turn, noun).strip()
        ]
        # CIDEr weighs words by the whole set of references, so each repeat is a set of its own.
        for repeat in _grouped(pairs, lambda pair: pair.record.seed).values():
            for pair, rouge, cider in zip(
                repeat, metrics.rouge_l(*_texts(repeat)), metrics.cider(*_texts(repeat)), strict=True
            ):
                plays.append(_play(pair.record, {f"{side}_rouge_l": rouge, f"{side}_cider": cider}))
        if pairs:
            figures[f"{side}_bleu4"] = _bleu(pairs)
    for key, sample in samples(plays).items():
        interval = mean_interval(sample, is_rate=False)
        low, high = (1, 10) if key in ("qf", "af") else (0, 10 if key.endswith("cider") else 1)
        figures[key] = sample.mean, interval and (max(interval[0], low), min(interval[1], high))
    texts = _all_said(records)
    return Judgement(
        task=task,
        scene_kind=scene_kind({record.scene for record in records}),
        episodes=len({(record.split, record.id) for record in records}),
        metrics={key: figures[key][0] for key in _FIGURES if key in figures},
        intervals={key: interval for key in _FIGURES if key in figures and (interval := figures[key][1])},
        counts={
            "turns": len(texts) // 2,
            "unwritten": sum(map(_is_unwritten, texts)),
            "unrated": sum(text in marks and marks[text] is None for text in texts),
            "unasked": sum((record.split, record.id) in humans and not _asked_at_once(record) for record in records),
            "errors": sum(record.error is not None for record in records),
        },
        labels=labels,
    )


def _asked_at_once(record: Record) -> bool:
    return any(turn.decision == 0 for turn in record.trajectory.dialog[:1])


def _bleu(pairs: Sequence[_Pair]) -> tuple[float, Interval | None]:
    """BLEU is not a mean, so its jackknife scores the corpus again without each house."""
    bleu, houses = metrics.bleu4(*_texts(pairs)), sorted({pair.record.scene for pair in pairs})
    if len(houses) < 2:
        return bleu, None
    without = [metrics.bleu4(*_texts([pair for pair in pairs if pair.record.scene != house])) for house in houses]
    reach = float(stdtrit(len(houses) - 1, 0.975)) * math.sqrt((len(houses) - 1) * pvariance(without))
    return bleu, (max(bleu - reach, 0.0), min(bleu + reach, 1.0))


def _texts(pairs: Sequence[_Pair]) -> tuple[list[str], list[str]]:
    return [pair.said for pair in pairs], [pair.human for pair in pairs]


def _play(record: Record, scores: Scores) -> Scored:
    return Scored(record.split, record.id, record.scene, record.seed, scores)


def _grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups: dict[_Key, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
