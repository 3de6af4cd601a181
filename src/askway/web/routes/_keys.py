"""Whose token a request has. It comes in a header, which no other site can make a browser send."""

import hmac

from fastapi import Request

from askway.web.playing import Refused
from askway.web.routes._guard import REQUESTS, WRONG_TOKENS, Rates, digest
from askway.web.study import Person, Store


class Keys:
    def __init__(self, store: Store) -> None:
        self._store, self.rates = store, Rates()
        self._people: dict[bytes, Person] = {}

    async def person(self, request: Request) -> Person:
        if len(self._people) != len(self._store.people):
            self._people = {digest(each.token): each for each in self._store.people.values()}
        if (person := self._people.get(_shown(request))) is None:
            raise self._refusal(request, "This link is not valid. Check that you have all of it, or ask for another.")
        self.rates.count(REQUESTS, "requests", person.id)
        return person

    async def owner(self, request: Request) -> None:
        if not hmac.compare_digest(_shown(request), digest(self._store.owner_token)):
            raise self._refusal(request, "This needs the owner's link, which `askway serve` prints when it starts.")
        self.rates.count(REQUESTS, "requests", "owner")

    def _refusal(self, request: Request, words: str) -> Refused:
        self.rates.count(WRONG_TOKENS, "wrong links", request.client and request.client.host)
        return Refused(words, 401)


def _shown(request: Request) -> bytes:
    return digest(request.headers.get("authorization", "").removeprefix("Bearer "))
