"""The owner's routes for looking through runs."""

import io
import threading
from collections import Counter
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from askway.core import InputError
from askway.runs import compare, comparison_table
from askway.runs.browsing import BrowsedEpisode, BrowsedRun, find_runs
from askway.web.playing import Refused

_MOST_RUNS, _PAGE = 500, 100


class _Shelf:
    """The runs under a folder. One is read again when its episodes have changed."""

    def __init__(self, root: Path) -> None:
        self._root, self.drawing = root, threading.Lock()
        self._run = lru_cache(3)(lambda path, changed: BrowsedRun(path))
        self._summary = lru_cache(_MOST_RUNS)(lambda path, changed: BrowsedRun(path).summary)
        self._episode = lru_cache(2)(BrowsedRun.episode)
        self._paths: dict[str, Path] = {}

    def summaries(self) -> list[dict[str, Any]]:
        self._look()
        found = []
        for name, path in self._paths.items():
            try:
                found.append({"name": name} | self._summary(path, _changed(path)))
            except InputError as error:
                found.append({"name": name, "error": str(error)})
        return found

    def path(self, name: str) -> Path:
        """A name is looked up, and never joined to a path."""
        if name not in self._paths and name not in self._look():
            raise Refused("There is no such run.", 404)
        return self._paths[name]

    def run(self, name: str) -> BrowsedRun:
        return self._run(path := self.path(name), _changed(path))

    def episode(self, name: str, key: str) -> BrowsedEpisode:
        return self._episode(self.run(name), key)

    def _look(self) -> dict[str, Path]:
        self._paths = {each.relative_to(self._root).as_posix(): each for each in find_runs(self._root)[:_MOST_RUNS]}
        return self._paths


def _changed(run: Path) -> tuple[int, ...]:
    return tuple(file.stat().st_mtime_ns for file in run.glob("episodes.jsonl"))


def browsing_routes(root: Path) -> APIRouter:
    router, shelf = APIRouter(prefix="/runs"), _Shelf(root)

    @router.get("")
    def runs() -> dict[str, Any]:
        return {"folder": str(root), "runs": shelf.summaries()}

    @router.get("/figures")
    def figures(run: Annotated[list[str], Query(min_length=1, max_length=2)]) -> dict[str, Any]:
        table: dict[str, Any] = shelf.run(run[0]).summary["table"]
        return table if len(run) == 1 else asdict(comparison_table(compare(*map(shelf.path, run))))

    @router.get("/episodes")
    def episodes(
        run: Annotated[list[str], Query(min_length=1, max_length=2)],
        outcome: str = "",
        words: str = "",
        skip: Annotated[int, Query(ge=0)] = 0,
    ) -> dict[str, Any]:
        """Of two runs, those that both played. Their outcome is then the two, with a slash between."""
        first, *others = (shelf.run(each).rows for each in run)
        rows = []
        for key, row in first.items():
            twins = [each[key] for each in others if key in each and each[key]["scene"] == row["scene"]]
            if (
                len(twins) == len(others)
                and words.lower() in f"{row['id']} {row['scene']} {row['instruction']}".lower()
            ):
                rows.append(row | {"key": key, "outcome": "/".join(each["outcome"] for each in (row, *twins))})
        chosen = [each for each in rows if outcome in ("", each["outcome"])]
        return {
            "counts": Counter(each["outcome"] for each in rows),
            "total": len(chosen),
            "rows": chosen[skip : skip + _PAGE],
        }

    @router.get("/story")
    def story(run: str, key: str) -> Response:
        return JSONResponse(shelf.episode(run, key).story)

    @router.get("/map")
    def plan(run: str, key: str, step: int) -> dict[str, str]:
        return {"svg": shelf.episode(run, key).map(step)}

    @router.get("/view")
    def view(run: str, key: str, step: int) -> Response:
        with shelf.drawing:
            seen = shelf.episode(run, key).view(step)
        if isinstance(seen, list):
            return JSONResponse(seen)
        seen.save(stream := io.BytesIO(), "JPEG", quality=88)
        return Response(stream.getvalue(), media_type="image/jpeg")

    return router
