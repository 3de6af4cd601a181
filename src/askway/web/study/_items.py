"""Instructions to be rated: from a table, from a run of `mic`, or written by its planner on the spot."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from askway.agents.mic import Planner
from askway.core import InputError, load_plugin
from askway.formats import read_bytes
from askway.runs.browsing import BrowsedRun
from askway.tasks import TASKS
from askway.web.study._store import Item

_MOST_ITEMS, _MOST_CHARACTERS, _TASKS = 20_000, 4000, 10
# The three of March-in-Chat's human study.
_VARIANTS = {"mic": {}, "fixed demonstration": {"dynamic_demonstration": False}, "no perceiver": {"roasp": False}}


def generated_items(seed: int) -> list[Item]:
    """The steps that each variant writes by rule, along the shortest paths of some generated REVERIE episodes."""
    task, items = load_plugin("task", "reverie", TASKS)(), []
    episodes = task.generate(seed=seed, count=_TASKS).episodes
    for system, settings in _VARIANTS.items():
        planner = Planner(**settings)  # type: ignore[arg-type]
        for episode in episodes:
            plan, (site, path, _, _) = planner.begin(episode.instruction), task.demonstration(episode)
            for place in path:
                plan.see(site.navigator_sights[place])
            items.append(
                Item(episode.instruction, "\n".join(f"{n}. {each}" for n, each in enumerate(plan.steps, 1)), system)
            )
    return [each for each in items if each.instruction]


def read_items(path: Path) -> list[Item]:
    items = list(_of_run(path) if path.is_dir() else _of_table(path))
    if not items and path.is_dir():
        raise InputError(f"{path} has no plans in its journals. Give --rate a run of mic with --frames above 0.")
    if not items:
        raise InputError(f"{path} has no instructions to rate. Give --rate a run of mic, or a CSV file of them.")
    if len(items) > _MOST_ITEMS or any(len(text) > _MOST_CHARACTERS for item in items for text in item):
        raise InputError(
            f"{path} is over the limit of {_MOST_ITEMS:,} instructions of {_MOST_CHARACTERS:,} characters."
        )
    return items


def _of_run(folder: Path) -> Iterator[Item]:
    run = BrowsedRun(folder)
    for story in (run.episode(key).story for key in run.rows):
        plans = [entry["text"] for page in story["pages"] for entry in page["entries"] if entry["title"] == "Plan"]
        yield from (Item(story["instruction"], each, folder.resolve().name) for each in plans[-1:])


def _of_table(file: Path) -> Iterator[Item]:
    names, *rows = _rows_of(file)
    names = [each.lower() for each in names]
    if any(names.count(each) != 1 for each in ("task", "instruction")) or names.count("system") > 1:
        raise InputError(
            f"{file} needs the columns task and instruction, once each, in its first row. That has: {names[:8]}."
        )
    # Otherwise "MiC" and "mic" would each get a part of one system's ratings.
    spellings: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        cells, where = dict(zip(names, row, strict=False)), f"{file}, row {number} below the heading"
        if any(row[len(names) :]):
            raise InputError(f"{where} has more cells than the heading. Put text that has commas in quotes.")
        if lacking := [each for each in Item._fields if each in names and not cells.get(each)]:
            raise InputError(f"{where} has no {lacking[0]}. Fill it in, or delete the row.")
        system = cells.get("system", file.stem)
        yield Item(cells["task"], cells["instruction"], spellings.setdefault(system.casefold(), system))


def _rows_of(file: Path) -> list[list[str]]:
    try:
        text = read_bytes(file, 64 * 2**20).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8. Save it as CSV in UTF-8.") from None
    heading = text.lstrip().partition("\n")[0]
    table = csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t", key=heading.count), strict=True)
    try:
        return [[_tidy(cell) for cell in row] for row in table if "".join(row).strip()] or [[]]
    except csv.Error as error:
        raise InputError(f"{file}, line {table.line_num}: {error}. Save it again as CSV.") from None


def _tidy(cell: str) -> str:
    return "\n".join(" ".join(line.split()) for line in cell.strip().splitlines())
