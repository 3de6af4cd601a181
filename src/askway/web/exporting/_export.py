"""Writing a study's export."""

import csv
import json
import os
import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from askway.core import InputError, load_plugin
from askway.formats import Many, Record, conform, read_json
from askway.tasks import TASKS
from askway.web.exporting._rain import first_guess, segment_records, whole_record
from askway.web.exporting._statistics import game_rows, kept_games, kept_marks, statistics_of, why_dropped
from askway.web.study import DATABASE, Game, Store
from askway.worlds import SITES, Matterport, SavedHouses

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class _TownFile(Record, extra="allow"):
    episodes: Many[dict[str, Any]]


@dataclass(frozen=True)
class Exported:
    """`statistics` has the figures of each group of games, as `statistics.json` does."""

    folder: Path
    statistics: Mapping[str, Mapping[str, float]]


def export_study(study: str | os.PathLike[str], *, to: str | os.PathLike[str]) -> Exported:
    """Write what a study has collected into a new folder. The study may be running."""
    folder, target = Path(study).expanduser(), Path(to).expanduser()
    if not (folder / DATABASE).is_file():
        raise InputError(f"{folder} is not a study: it has no {DATABASE}. Name the --out of `askway serve`.")
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise InputError(f"{target} is already there. Give --to a new folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with closing(Store(folder)) as store, TemporaryDirectory(dir=target.parent, prefix=".export") as scratch:
        (out := Path(scratch, "export")).mkdir()
        for name, games in kept_games(store).items():
            (_write_houses if games[0].kind == "house" else _write_town)(folder, store, games, out / name)
        _write_tables(store, out)
        _write_json(out / "statistics.json", {"format": 1} | (statistics := statistics_of(store)))
        if target.exists():
            target.rmdir()
        out.rename(target)
    return Exported(target, statistics)


def _write_houses(study: Path, store: Store, games: Sequence[Game], out: Path) -> None:
    data, file = store.options.data or study, study / "episodes.json"
    tasks = {each.id: each.as_rain() for each in load_plugin("task", "dialnav", TASKS)(data=data).read(file).episodes}
    _check_played(games, tasks, file)
    houses = SavedHouses(data) if (data / SITES).is_dir() else Matterport(data)
    files: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for game in games:
        task = tasks[game.episode]
        site, split = houses.layout(task["scan"]), task["split"]
        files["rain"][split].append(whole_record(game, task, site))
        files["rain_segment"][split] += segment_records(game, task, site)
        files["first_guesses"][split].append(first_guess(game, task))
    for name, splits in files.items():
        # RAIN's own files are lists of one split, and its predictions an object of splits.
        _write_json(
            out / f"{name}.json", splits if name == "first_guesses" or len(splits) > 1 else next(iter(splits.values()))
        )
    for scan in {tasks[game.episode]["scan"] for game in games} if isinstance(houses, SavedHouses) else ():
        (out.parent / SITES).mkdir(exist_ok=True)
        shutil.copy(data / SITES / f"{scan}.json", out.parent / SITES)


def _write_town(study: Path, store: Store, games: Sequence[Game], out: Path) -> None:
    """Several people may play one episode, so each game becomes an episode with the game's number."""
    file = study / "town.json"
    played = conform(TypeAdapter(_TownFile), read_json(file), file, "inquiry episodes").model_dump()
    episodes = {str(each.get("id")): each for each in played["episodes"]}
    _check_played(games, episodes, file)
    _write_json(
        out / "episodes.json", played | {"episodes": [episodes[each.episode] | {"id": str(each.id)} for each in games]}
    )
    _write_json(
        out / "walks.json", {"format": 1, "walks": [each.ending["walk"] | {"id": str(each.id)} for each in games]}
    )


def _check_played(games: Sequence[Game], episodes: Mapping[str, object], file: Path) -> None:
    if lost := next((each for each in games if each.episode not in episodes), None):
        raise InputError(f"{file} lacks episode {lost.episode}, which game {lost.id} played. Restore a copy of it.")


def _write_tables(store: Store, out: Path) -> None:
    games = [each for each in store.games.values() if why_dropped(store, each) != "withdrawn"]
    turns = [
        {"game": game.id, "turn": number, "question": each.question, "answer": each.answer}
        for game in games
        for number, each in enumerate(game.dialog, 1)
    ]
    marks = [
        {
            "person": person,
            "name": store.people[person].name,
            **store.items[item]._asdict(),
            "relevance": one,
            "rationality": two,
        }
        for person, item, one, two in kept_marks(store)
    ]
    for name, rows in (("games", game_rows(store, games)), ("turns", turns), ("ratings", marks)):
        if rows:
            with (out / f"{name}.csv").open("w", encoding="utf-8-sig", newline="") as stream:
                csv.writer(stream).writerows([rows[0], *(map(_as_text, row.values()) for row in rows)])


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell


def _write_json(file: Path, value: object) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
