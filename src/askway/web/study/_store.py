"""A study's database. Each change is on the disk before it is in memory, and so before anyone is told of it."""

import json
import secrets
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from askway.core import InputError
from askway.web.study._games import Event, Game, Role
from askway.web.study._options import Options

DATABASE, FORMAT = "study.sqlite", 1
Activity = Literal["pair", "navigator", "guide", "town", "town_alone", "rating"]

_SCHEMA = f"""
BEGIN;
CREATE TABLE study (options TEXT NOT NULL, owner_token TEXT NOT NULL);
CREATE TABLE people (id INTEGER PRIMARY KEY, token TEXT UNIQUE NOT NULL, activity TEXT NOT NULL,
    practice INTEGER NOT NULL, quota INTEGER NOT NULL, name TEXT, consent TEXT, consented_at REAL,
    has_withdrawn INTEGER NOT NULL DEFAULT 0);
CREATE TABLE games (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, episode TEXT NOT NULL, is_practice INTEGER NOT NULL,
    navigator INTEGER REFERENCES people, guide INTEGER REFERENCES people, agent TEXT,
    is_excluded INTEGER NOT NULL DEFAULT 0);
CREATE TABLE events (id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, at REAL NOT NULL, role TEXT,
    kind TEXT NOT NULL, data TEXT NOT NULL, request TEXT UNIQUE);
CREATE TABLE items (id INTEGER PRIMARY KEY, task TEXT NOT NULL, instruction TEXT NOT NULL, system TEXT NOT NULL,
    UNIQUE (task, instruction, system));
CREATE TABLE marks (person INTEGER NOT NULL REFERENCES people, item INTEGER NOT NULL REFERENCES items,
    relevance INTEGER NOT NULL, rationality INTEGER NOT NULL, PRIMARY KEY (person, item));
PRAGMA user_version = {FORMAT};
COMMIT;
"""


@dataclass(eq=False)
class Person:
    """An invitation, and whoever has taken it up. `practice` games come before the `quota` that count."""

    id: int
    token: str
    activity: Activity
    practice: int
    quota: int
    name: str | None = None
    consent: str | None = None
    consented_at: float | None = None
    has_withdrawn: bool = False


class Item(NamedTuple):
    """The steps that a `system` wrote for a `task`, to be rated."""

    task: str
    instruction: str
    system: str


class Store:
    """It is for one thread at a time. Other processes may read the file meanwhile.

    A study has begun once it has its `options`, and with them an `owner_token`.
    """

    options: Options
    owner_token: str

    def __init__(self, folder: Path) -> None:
        self._file = file = folder / DATABASE
        with self._faults():
            # It holds everyone's link.
            file.touch(mode=0o600)
            self._db = db = sqlite3.connect(file, check_same_thread=False)
            try:
                self._open()
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                db.close()
                raise sqlite3.DatabaseError("one of its rows is damaged") from error
            except BaseException:
                db.close()
                raise

    def _open(self) -> None:
        db, file = self._db, self._file
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise InputError(f"{file} has format {version}, not {FORMAT}. Upgrade Askway.")
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;" + _SCHEMA * (not version))
        db.execute("BEGIN")
        self._load()
        db.commit()

    def close(self) -> None:
        self._db.close()

    def set_options(self, options: Options) -> None:
        self.options, self.owner_token = options, self.owner_token or secrets.token_urlsafe(24)
        with self._changing() as db:
            db.execute("DELETE FROM study")
            db.execute("INSERT INTO study VALUES (?, ?)", (options.model_dump_json(), self.owner_token))

    def invite(self, activity: Activity, count: int, practice: int, quota: int) -> list[Person]:
        first = max(self.people, default=0) + 1
        rows = [(id, secrets.token_urlsafe(18), activity, practice, quota) for id in range(first, first + count)]
        with self._changing() as db:
            db.executemany("INSERT INTO people (id, token, activity, practice, quota) VALUES (?, ?, ?, ?, ?)", rows)
        self.people |= {row[0]: Person(*row) for row in rows}
        return [self.people[row[0]] for row in rows]

    def consent(self, person: Person, name: str, text: str) -> None:
        given = name, text, time.time()
        with self._changing() as db:
            db.execute("UPDATE people SET name = ?, consent = ?, consented_at = ? WHERE id = ?", (*given, person.id))
        person.name, person.consent, person.consented_at = given

    def withdraw(self, person: Person) -> None:
        with self._changing() as db:
            db.execute("UPDATE people SET has_withdrawn = 1 WHERE id = ?", (person.id,))
        person.has_withdrawn = True

    def add_game(self, game: Game) -> None:
        people = game.people.get("navigator"), game.people.get("guide")
        row = game.id, game.kind, game.episode, game.is_practice, *people, game.agent
        with self._changing() as db:
            db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, 0)", row)
        self._index(game)

    def exclude(self, game: Game, is_excluded: bool) -> None:
        with self._changing() as db:
            db.execute("UPDATE games SET is_excluded = ? WHERE id = ?", (is_excluded, game.id))
        game.is_excluded = is_excluded

    def has_seen(self, request: str) -> bool:
        """Whether this request has been carried out, though its reply may have been lost."""
        return bool(self._db.execute("SELECT 1 FROM events WHERE request = ?", (request,)).fetchone())

    def record(self, game: Game, *happened: tuple[Role | None, str, Mapping[str, Any]], request: str = "") -> None:
        """All of these events, or none."""
        events = [Event(time.time(), role, kind, dict(data)) for role, kind, data in happened]
        with self._changing() as db:
            for each in events:
                row = game.id, each.at, each.role, each.kind, json.dumps(each.data), request or None
                db.execute("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
                request = ""
        for each in events:
            game.apply(each)

    def add_items(self, items: Iterable[Item]) -> None:
        with self._changing() as db:
            db.executemany("INSERT OR IGNORE INTO items VALUES (NULL, ?, ?, ?)", items)
        self.items = {id: Item(*rest) for id, *rest in self._db.execute("SELECT * FROM items")}

    def mark(self, person: Person, item: int, relevance: int, rationality: int) -> None:
        with self._changing() as db:
            db.execute("INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)", (person.id, item, relevance, rationality))
        self.marks[person.id][item] = relevance, rationality

    def _load(self) -> None:
        db = self._db
        options, self.owner_token = db.execute("SELECT * FROM study").fetchone() or ("{}", "")
        self.options = Options.model_validate_json(options)
        self.people = {row[0]: Person(*row) for row in db.execute("SELECT * FROM people")}
        self.games: dict[int, Game] = {}
        self.games_of: dict[int, list[Game]] = defaultdict(list)
        for id, kind, episode, is_practice, navigator, guide, agent, is_excluded in db.execute("SELECT * FROM games"):
            people: Any = {role: each for role, each in (("navigator", navigator), ("guide", guide)) if each}
            facts = {"is_practice": bool(is_practice), "agent": agent, "is_excluded": bool(is_excluded)}
            self._index(Game(id=id, kind=kind, episode=episode, people=people, **facts))
        for game, at, role, kind, data in db.execute("SELECT game, at, role, kind, data FROM events ORDER BY id"):
            self.games[game].apply(Event(at, role, kind, json.loads(data)))
        self.items = {id: Item(*rest) for id, *rest in db.execute("SELECT * FROM items")}
        self.marks: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        for person, item, relevance, rationality in db.execute("SELECT * FROM marks"):
            self.marks[person][item] = relevance, rationality

    def _index(self, game: Game) -> None:
        self.games[game.id] = game
        for person in game.people.values():
            self.games_of[person].append(game)

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._faults(), self._db:
            yield self._db

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise InputError(
                f"The study's database cannot be used: {error}. Check the disk, or restore a copy."
            ) from None
