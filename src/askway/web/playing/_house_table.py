"""DialNav's game. The navigator is never told the goal, nor the guide where the navigator is."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from askway.core import Exchange, RuleError, Trajectory
from askway.web.playing._guidebook import guidebook, words_at
from askway.web.playing._requests import Finish, Go, InGame, Say
from askway.web.playing._studio import Studio
from askway.web.playing._table import Refused, Table
from askway.web.study import Game, Outcome, Role, Store
from askway.worlds import ways_from

_MOST_EVENTS, _MOST_TURNS = 20_000, 100


class HouseTable(Table):
    def __init__(self, game: Game, store: Store, wake: Callable[[int], None], studio: Studio) -> None:
        self._studio, self._episode = studio, studio.houses.episodes[game.episode]
        super().__init__(game, store, wake)

    def view(self, role: Role) -> dict[str, Any]:
        game, site, here = self.game, self._house.site, self._place_of(role)
        walked = set(game.path) if role == "navigator" else ()
        ways = [
            {"key": self._key(role, site.numbers[way.place]), "bearing": way.bearing_rad, "distance": way.distance_m}
            | {"rise": way.rise_m, "visited": way.place in walked}
            for way in ways_from(site, here, 0.0)
        ]
        words = words_at(self._house.words, here) if self._house.words else None
        view: dict[str, Any] = {"hint": self._episode.instruction, "turn": game.turn, "ways": ways, "words": words}
        view |= {"place": self._key(role, here), "chat": [[each.question, each.answer] for each in game.dialog]}
        if role == "navigator":
            return view | {"heading": self._episode.heading_rad, "wrong_guesses": len(game.guesses)}
        route = site.graph.path(here, site.graph.nearest(here, self._goals)) if self._is_joined(here) else []
        return view | {"heading": 0.0, "route": route, "route_m": self._length_m(route)}

    @cached_property
    def guidebook(self) -> dict[str, Any]:
        return guidebook(self._house, self._goals)

    async def panorama(self, role: Role, key: str) -> bytes:
        if self._house.words or key != self._key(role, here := self._place_of(role)):
            raise Refused("There is a picture only of where you are.", 404)
        return await self._studio.panorama(self._house, here)

    async def _end(self, outcome: Outcome) -> None:
        self._record((None, "end", self._ending(outcome, self.game.guesses)))

    async def _prepare(self) -> None:
        studio, episode = self._studio, self._episode
        self._house = house = await studio.house(episode.scene)
        self._goals = [house.site.numbers[each] for each in episode.goals]
        if studio.houses.has_all_panoramas(house):
            self._open()
            return
        async with studio.scenes:
            away_m = house.site.graph.distances[[house.site.numbers[episode.start], self._goals[0]]].min(axis=0)
            # Play begins once both have something to see, and the rest is drawn outwards from them.
            for number, place in enumerate(np.argsort(away_m, kind="stable").tolist()):
                await studio.panorama(house, place)
                if number == 1:
                    self._open()

    def _open(self) -> None:
        self._start(path=[self._episode.start], guide=self._episode.goals[0])
        self._let_program_play()

    async def _act(self, role: Role, request: InGame, key: str) -> None:
        game = self.game
        if isinstance(request, Finish) and request.kind == "leave":
            await self.end("left")
            return
        if role != game.turn and not (role == "guide" and isinstance(request, Go)):
            raise Refused("Wait for your guide's answer." if role == "navigator" else "Wait for a question.")
        if len(game.events) >= _MOST_EVENTS:
            raise Refused(f"A game is limited to {_MOST_EVENTS:,} moves.")
        if isinstance(request, Go):
            moved = {"place": self._destination(role, request.place)} | ({"by": request.by} if role == "guide" else {})
            self._record((role, "move", moved), key=key, only=role)
        elif isinstance(request, Say):
            if role == "navigator" and len(game.dialog) >= _MOST_TURNS:
                raise Refused(f"A game is limited to {_MOST_TURNS} questions.")
            self._record((role, "say", {"text": request.text, "heading": request.heading}), key=key)
            self._let_program_play()
        elif isinstance(request, Finish) and role == "navigator":
            self._guess(key=key)
        else:
            raise Refused(f"The {role} cannot do that.", 403)

    def _guess(self, *, key: str = "", is_final: bool = False) -> None:
        game, is_right = self.game, self.game.path[-1] in self._episode.goals
        ending = self._ending(
            "arrived" if is_right else "missed", [*game.guesses, (len(game.path) - 1, len(game.dialog))]
        )
        ends: list[Any] = [(None, "end", ending)] if is_right or is_final else []
        self._record(("navigator", "guess", {}), *ends, key=key, only="navigator")

    def _ending(self, outcome: Outcome, guesses: list[tuple[int, int]]) -> dict[str, Any]:
        """The scores are those of the walk to the first guess, as an agent has only one."""
        if not guesses:
            return {"outcome": outcome}
        site, game, (at, turns) = self._house.site, self.game, guesses[0]
        visits = [site.visits[each] for each in game.path]
        dialog = (
            Exchange(each.question, each.answer or "", each.nav_idx, visits[each.nav_idx])
            for each in game.dialog[:turns]
        )
        scores = self._studio.houses.task.measure(self._episode, Trajectory(tuple(visits[: at + 1]), tuple(dialog)))
        places = [site.numbers[each] for each in game.path]
        shortest = site.graph.path(places[0], site.graph.nearest(places[0], self._goals))
        lengths = {"walked_m": self._length_m(places), "shortest_m": self._length_m(shortest)}
        return {"outcome": outcome, "scores": scores, "shortest_places": len(shortest)} | lengths

    def _let_program_play(self) -> None:
        if self.game.turn not in self.game.people and not self.game.outcome:
            self._begin_job(self._answer() if self.game.turn == "guide" else self._walk())

    async def _answer(self) -> None:
        text = await self._studio.answer(self._episode, self.game.path, self.game.dialog)
        self._record(("guide", "say", {"text": text}))

    async def _walk(self) -> None:
        game = self.game
        path, question = await self._studio.walk(self._episode, [each.answer or "" for each in game.dialog])
        if path[: len(game.path)] != game.path:
            raise RuleError("the agent took another way when it was given the same answers")
        moves: list[Any] = [("navigator", "move", {"place": each}) for each in path[len(game.path) :]]
        asks: list[Any] = [] if question is None else [("navigator", "say", {"text": question, "heading": 0.0})]
        self._record(*moves, *asks)
        if question is None:
            self._guess(is_final=True)

    def _place_of(self, role: Role) -> int:
        return self._house.site.numbers[self.game.path[-1] if role == "navigator" else self.game.guide_at]

    def _key(self, role: Role, place: int) -> str:
        """The navigator's keys mean nothing to the guide, or in another game."""
        if role == "guide":
            return str(place)
        return hashlib.sha256(f"{self._store.owner_token} {self.game.id} {place}".encode()).hexdigest()[:12]

    def _destination(self, role: Role, key: str) -> str:
        site = self._house.site
        places = site.graph.neighbours[self._place_of(role)] if role == "navigator" else range(len(site.names))
        if (place := next((each for each in places if self._key(role, each) == key), None)) is None:
            raise Refused("No way leads there from where you are.")
        return site.names[place]

    def _is_joined(self, place: int) -> bool:
        return bool(np.isfinite(self._house.site.graph.distances[place, self._goals[0]]))

    def _length_m(self, places: list[int]) -> float:
        return round(sum(float(self._house.site.graph.distances[pair]) for pair in pairwise(places)), 2)
