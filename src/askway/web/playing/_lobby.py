"""Each participant's way through a study: consent, practice, pairing, games and ratings."""

import asyncio
import random
from itertools import permutations
from typing import Any

from askway.web.playing._dealing import deal, next_item
from askway.web.playing._house_table import HouseTable
from askway.web.playing._news import News
from askway.web.playing._requests import Consent, Finish, InGame, Marks, Rate, Request
from askway.web.playing._studio import Studio
from askway.web.playing._table import NotYet, Refused, Table
from askway.web.playing._town_table import Towns, TownTable
from askway.web.study import VOID, Game, Person, Role, Store

# After the first nobody is paired with someone, and after the second their partner is told. A reload is quicker.
_ABSENT_S, _GONE_S = 5.0, 30.0


class Lobby:
    def __init__(self, store: Store, studio: Studio, towns: Towns, consent: str) -> None:
        self.store, self.studio, self._towns = store, studio, towns
        self._consent, self._options, self._news = consent, store.options, News()
        self._tables: dict[int, Table] = {}
        self._waiting: dict[int, Person] = {}
        self._alone: set[int] = set()

    async def keep_time(self) -> None:
        """Take up the games that were under way, and then watch their clocks and who is still there."""
        for game in (each for each in self.store.games.values() if not each.outcome):
            self._seat(game)
        while True:
            self._tables = {id: table for id, table in self._tables.items() if not table.game.outcome}
            self._tell_of_absences()
            await asyncio.gather(*(each.check_clock() for each in self._tables.values()), return_exceptions=True)
            await asyncio.sleep(0.5)

    async def wait_for_news(self, person: Person, seen: str, timeout_s: float) -> bool:
        """Whether there is any since the revision `seen`. To wait also shows that the person is there."""
        self._hear_from(person)
        return await self._news.wait(person.id, seen, timeout_s)

    def stage(self, person: Person) -> str:
        if person.has_withdrawn or person.consent is None:
            return "withdrawn" if person.has_withdrawn else "consent"
        if person.activity == "rating":
            return "marking" if len(self.store.marks[person.id]) < min(person.quota, len(self.store.items)) else "done"
        if game := self._last_game(person):
            if not game.outcome:
                return "playing" if game.id in self._tables and self._tables[game.id].is_ready else "preparing"
            if game.kind == "house" and game.outcome not in VOID and game.role_of(person.id) not in game.ratings:
                return "rating"
        has_played_all = len(self.store.games_of[person.id]) >= len(self._scenes(person))
        if has_played_all or self.played(person) >= person.practice + person.quota:
            return "done"
        return "waiting" if person.id in self._waiting else "ready"

    def played(self, person: Person) -> int:
        if person.activity == "rating":
            return len(self.store.marks[person.id])
        games = [game for game in self.store.games_of[person.id] if game.outcome not in (None, *VOID)]
        # A partner's practice is not exported, so it does not use up the quota.
        practice = sum(game.is_practice for game in games)
        return len(games) - practice + min(practice, person.practice)

    def view(self, person: Person) -> dict[str, Any]:
        """All that a participant's page is sent."""
        stage, game = self.stage(person), self._last_game(person)
        view: dict[str, Any] = {"revision": self._news.revision(person.id), "stage": stage, "activity": person.activity}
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
            table = self._tables[game.id]
            now = {"seconds_left": table.seconds_left, "is_partner_gone": person.id in self._alone}
            return view | {"game": about | now | table.view(role)}
        return view | {"game": about | {"outcome": game.outcome, "hit": game.ending.get("hit")}}

    def table_of(self, person: Person) -> tuple[Table, Role]:
        if (stage := self.stage(person)) == "preparing":
            raise NotYet
        if stage != "playing" or (game := self._last_game(person)) is None:
            raise Refused("You are not in a game.")
        return self._tables[game.id], game.role_of(person.id)

    async def act(self, person: Person, request: Request) -> None:
        """Carrying out a request a second time changes nothing."""
        self._hear_from(person)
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
        self._news.wake(person.id)

    async def _act_in_game(self, person: Person, request: InGame, key: str) -> None:
        if (game := self._last_game(person)) is None or game.id != request.game:
            raise Refused("That is not your game.", 403)
        role = game.role_of(person.id)
        if isinstance(request, Rate):
            if self.stage(person) != "rating":
                raise Refused("There is nobody to rate now.")
            self.store.record(game, (role, "rate", {"score": request.score}), request=key)
            self._news.wake(person.id)
            return
        if game.outcome:
            raise Refused("This game is over.")
        if isinstance(request, Finish) and request.kind == "leave" and person.id in self._alone:
            await self._tables[game.id].end("deserted")
        else:
            await self._tables[game.id].act(role, request, key)

    def _hear_from(self, person: Person) -> None:
        was_absent = self._news.silence_s(person.id) > _ABSENT_S
        self._news.hear_from(person.id)
        # Whoever came meanwhile was not paired with them.
        if was_absent and person.id in self._waiting:
            self._pair(person)

    def _tell_of_absences(self) -> None:
        pairs = (table.game.people.values() for table in self._tables.values())
        alone = {one for pair in pairs for one, other in permutations(pair, 2) if self._news.silence_s(other) > _GONE_S}
        changed, self._alone = alone ^ self._alone, alone
        for person in changed:
            self._news.wake(person)

    def _join(self, person: Person) -> None:
        if person.activity == "pair":
            self._waiting[person.id] = person
            self._pair(person)
        else:
            self._begin({"guide" if person.activity == "guide" else "navigator": person})

    def _pair(self, person: Person) -> None:
        present = (each for id, each in self._waiting.items() if self._news.silence_s(id) <= _ABSENT_S)
        others = [each for each in present if each is not person]
        # Those who are practising play each other, if they can.
        for other in sorted(others, key=lambda each: self._practises(each) != self._practises(person)):
            lot = random.Random(f"{self._options.seed} {len(self.store.games)}")
            navigator, guide = lot.sample(sorted([person, other], key=lambda each: each.id), 2)
            if self._begin({"navigator": navigator, "guide": guide}):
                for each in (person, other):
                    del self._waiting[each.id]
                    self._news.wake(each.id)
                return

    def _scenes(self, person: Person) -> dict[str, str]:
        """Of each episode that they might be dealt."""
        if person.activity.startswith("town"):
            return dict.fromkeys(map(str, range(self._options.town_episodes)), "")
        return self.studio.houses.scenes

    def _begin(self, people: dict[Role, Person]) -> bool:
        first, ids = next(iter(people.values())), {role: each.id for role, each in people.items()}
        activity, is_practice = first.activity, any(map(self._practises, people.values()))
        kind: Any = activity if activity.startswith("town") else "house"
        if (episode := deal(self.store, self._scenes(first), kind, ids, is_practice=is_practice)) is None:
            return False
        agent = self.studio.cast.names.get({"navigator": "guide", "guide": "agent"}.get(activity, ""))
        game = Game(
            id=len(self.store.games) + 1, kind=kind, episode=episode, is_practice=is_practice, people=ids, agent=agent
        )
        self.store.add_game(game)
        self._seat(game)
        return True

    def _seat(self, game: Game) -> None:
        given = game, self.store, self._news.wake
        self._tables[game.id] = (
            HouseTable(*given, self.studio) if game.kind == "house" else TownTable(*given, self._towns)
        )

    def _practises(self, person: Person) -> bool:
        return self.played(person) < person.practice

    def _last_game(self, person: Person) -> Game | None:
        return next(reversed(self.store.games_of[person.id]), None)
