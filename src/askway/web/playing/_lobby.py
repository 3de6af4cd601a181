"""Each participant's way through a study: consent, practice, pairing, games and ratings."""

import asyncio
import random
import secrets
import time
from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any

from askway.web.playing._dealing import deal, next_item
from askway.web.playing._house_table import HouseTable
from askway.web.playing._requests import Consent, InGame, Marks, Rate, Request
from askway.web.playing._studio import Studio
from askway.web.playing._table import Refused, Table
from askway.web.playing._town_table import Towns, TownTable
from askway.web.study import Game, Person, Role, Store

_ABSENT_S = 5.0


class Lobby:
    def __init__(self, store: Store, studio: Studio, towns: Towns, consent: str) -> None:
        self.store, self.studio, self._towns, self._consent, self._options = (
            store,
            studio,
            towns,
            consent,
            store.options,
        )
        self._tables: dict[int, Table] = {}
        self._waiting: dict[int, Person] = {}
        self._heard_at: dict[int, float] = {}
        self._changes: dict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self._revisions, self._boot = Counter[int](), secrets.token_hex(4)

    async def keep_time(self) -> None:
        """Take up the games that were under way, and then watch their clocks."""
        for game in (each for each in self.store.games.values() if not each.outcome):
            self._seat(game)
        while True:
            self._tables = {id: table for id, table in self._tables.items() if not table.game.outcome}
            await asyncio.gather(*(each.check_clock() for each in self._tables.values()), return_exceptions=True)
            await asyncio.sleep(0.5)

    def revision(self, person: Person) -> str:
        return f"{self._boot}.{self._revisions[person.id]}"

    async def wait_for_news(self, person: Person, seen: str, timeout_s: float) -> bool:
        """Whether there is any since the revision `seen`. To wait also shows that the person is there."""
        self._heard_at[person.id] = time.monotonic()
        if seen == self.revision(person):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changes[person.id].wait(), timeout_s)
        return seen != self.revision(person)

    def stage(self, person: Person) -> str:
        if person.has_withdrawn or person.consent is None:
            return "withdrawn" if person.has_withdrawn else "consent"
        if person.activity == "rating":
            return "marking" if len(self.store.marks[person.id]) < min(person.quota, len(self.store.items)) else "done"
        if game := self._last_game(person):
            if not game.outcome:
                return "playing" if game.id in self._tables and self._tables[game.id].is_ready else "preparing"
            if game.kind == "house" and game.outcome != "fault" and game.role_of(person.id) not in game.ratings:
                return "rating"
        if self.played(person) >= person.practice + person.quota:
            return "done"
        return "waiting" if person.id in self._waiting else "ready"

    def played(self, person: Person) -> int:
        if person.activity == "rating":
            return len(self.store.marks[person.id])
        return sum(game.outcome not in (None, "fault") for game in self.store.games_of[person.id])

    def view(self, person: Person) -> dict[str, Any]:
        """All that a participant's page is sent."""
        stage, game = self.stage(person), self._last_game(person)
        view: dict[str, Any] = {"revision": self.revision(person), "stage": stage, "activity": person.activity}
        view |= {"name": person.name, "played": self.played(person), "practice": person.practice}
        view |= {"quota": min(person.quota, len(self.store.items)) if person.activity == "rating" else person.quota}
        view |= {"minutes": self._options.minutes}
        if stage == "consent":
            return view | {"consent": self._consent}
        if stage == "marking" and (item := next_item(self.store, person)):
            return view | {
                "item": {"id": item, "task": self.store.items[item].task, "steps": self.store.items[item].instruction}
            }
        if game is None or stage == "withdrawn":
            return view
        role = game.role_of(person.id)
        partner = next((self.store.people[each].name for each in game.people.values() if each != person.id), None)
        about = {"id": game.id, "kind": game.kind, "role": role, "is_practice": game.is_practice, "partner": partner}
        if stage == "playing":
            return view | {
                "game": about | self._tables[game.id].view(role) | {"seconds_left": self._tables[game.id].seconds_left}
            }
        return view | {"game": about | {"outcome": game.outcome, "hit": game.ending.get("hit")}}

    def table_of(self, person: Person) -> tuple[Table, Role]:
        if self.stage(person) != "playing" or (game := self._last_game(person)) is None:
            raise Refused("You are not in a game.")
        return self._tables[game.id], game.role_of(person.id)

    async def act(self, person: Person, request: Request) -> None:
        """Carrying out a request a second time changes nothing."""
        stage, key = self.stage(person), f"{person.id} {request.id}"
        if self.store.has_seen(key):
            return
        if isinstance(request, Consent) and stage != "withdrawn":
            if stage == "consent":
                self.store.consent(person, request.name, self._consent)
        elif stage in ("consent", "withdrawn") and request.kind != "withdraw":
            raise Refused("You have not agreed to take part.", 403)
        elif isinstance(request, InGame):
            await self._act_in_game(person, request, key)
            return
        elif isinstance(request, Marks):
            if request.item not in self.store.marks[person.id] and (
                stage != "marking" or request.item != next_item(self.store, person)
            ):
                raise Refused("That is not the instruction that you were given.", 403)
            self.store.mark(person, request.item, request.relevance, request.rationality)
        elif request.kind == "ready":
            if stage in ("ready", "waiting"):
                self._join(person)
        else:
            self._waiting.pop(person.id, None)
            if request.kind == "withdraw":
                self.store.withdraw(person)
                if (game := self._last_game(person)) and not game.outcome:
                    await self._tables[game.id].end("left")
        self._wake(person.id)

    async def _act_in_game(self, person: Person, request: InGame, key: str) -> None:
        if (game := self._last_game(person)) is None or game.id != request.game:
            raise Refused("That is not your game.", 403)
        role = game.role_of(person.id)
        if isinstance(request, Rate):
            if self.stage(person) != "rating":
                raise Refused("There is nobody to rate now.")
            self.store.record(game, (role, "rate", {"score": request.score}), request=key)
            self._wake(person.id)
            return
        if game.outcome:
            raise Refused("This game is over.")
        await self._tables[game.id].act(role, request, key)

    def _join(self, person: Person) -> None:
        if person.activity != "pair":
            if not self._begin({"guide" if person.activity == "guide" else "navigator": person}):
                raise Refused("You have played every episode that there is. Thank you!")
            return
        self._waiting[person.id] = person
        present = (
            each for each in self._waiting.values() if self._heard_at.get(each.id, 0) > time.monotonic() - _ABSENT_S
        )
        # Those who are practising play each other, if they can.
        others = sorted(
            (each for each in present if each is not person),
            key=lambda each: self._practises(each) != self._practises(person),
        )
        for other in others:
            pair = random.Random(f"{self._options.seed} {len(self.store.games)}").sample(
                sorted([person, other], key=lambda each: each.id), 2
            )
            if self._begin({"navigator": pair[0], "guide": pair[1]}):
                del self._waiting[person.id], self._waiting[other.id]
                self._wake(other.id)
                return

    def _begin(self, people: dict[Role, Person]) -> bool:
        activity, ids = next(iter(people.values())).activity, {role: each.id for role, each in people.items()}
        kind: Any = activity if activity.startswith("town") else "house"
        scenes = {id: each.scene for id, each in self.studio.houses.episodes.items()}
        scenes = scenes if kind == "house" else dict.fromkeys(map(str, range(self._options.town_episodes)), "")
        is_practice = any(map(self._practises, people.values()))
        if (episode := deal(self.store, scenes, kind, ids, is_practice=is_practice)) is None:
            return False
        agent = self.studio.cast.names.get({"navigator": "guide", "guide": "agent"}.get(activity, ""))
        game = Game(
            id=len(self.store.games) + 1, kind=kind, episode=episode, is_practice=is_practice, people=ids, agent=agent
        )
        self.store.add_game(game)
        self._seat(game)
        return True

    def _seat(self, game: Game) -> None:
        given = game, self.store, self._wake
        self._tables[game.id] = (
            HouseTable(*given, self.studio) if game.kind == "house" else TownTable(*given, self._towns)
        )

    def _practises(self, person: Person) -> bool:
        return self.played(person) < person.practice

    def _last_game(self, person: Person) -> Game | None:
        return next(reversed(self.store.games_of[person.id]), None)

    def _wake(self, person: int) -> None:
        self._revisions[person] += 1
        self._changes.pop(person, asyncio.Event()).set()
