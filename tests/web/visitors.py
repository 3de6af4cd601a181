"""A study's owner and participants, as clients of its HTTP routes."""

import json
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from uuid import uuid4

import httpx2

import askway
from askway.tasks._dialnav_worlds import DialNav
from askway.web.study import Store
from askway.worlds import SavedHouses, ways_from

TOWN = {"town.town_size": 4, "town.people": 40, "town.cars": 4, "town_episodes": 2}


class Visitor:
    def __init__(self, url, token):
        self.link, self.heard = f"{url}/play#{token}", []
        self.http = httpx2.Client(
            base_url=f"{url}/api/", headers={"Authorization": f"Bearer {token}"}, timeout=120, trust_env=False
        )

    def get(self, path, **parameters):
        self.heard.append((reply := self.http.get(path, params=parameters)).content)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def until(self, holds):
        self.state = self.get("state")
        for _ in range(12):
            if holds(self.state):
                return self.state
            self.state = self.get("state", seen=self.state["revision"])
        raise AssertionError(self.state)

    def in_turn(self):
        return self.until(lambda state: state["stage"] != "playing" or state["game"]["turn"] == state["game"]["role"])

    def attempt(self, kind, **details):
        game = {"game": self.game["id"]} if kind in ("move", "say", "step", "guess", "leave", "rate") else {}
        self.heard.append(
            (reply := self.http.post("act", json={"id": uuid4().hex, "kind": kind} | game | details)).content
        )
        self.state = reply.json() if reply.is_success else getattr(self, "state", None)
        return reply

    def act(self, kind, **details):
        assert (reply := self.attempt(kind, **details)).is_success, reply.text
        return self.state

    @property
    def game(self):
        return self.state["game"]


class Study:
    """It is served by this process or, with `as_process`, by the command."""

    def __init__(self, folder, *, as_process=False, port=0, **options):
        self.folder, self.visitors = folder, []
        if as_process:
            flags = [f"--{key}={value}" for key, value in (options | {"out": folder, "port": port}).items()]
            self.process = subprocess.Popen(
                [sys.executable, "-m", "askway", "serve", *flags], stdout=subprocess.PIPE, text=True
            )
            self.link, self.close = self.process.stdout.readline().split()[-1], self._kill
        else:
            server = askway.serve(out=folder, port=port, **options)
            self.link, self.close = server.owner_link, server.close
        self.url, token = self.link.split("/#")
        self.port, self.owner = int(self.url.rpartition(":")[2]), Visitor(self.url, token)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for each in (self.owner, *self.visitors):
            each.http.close()
        self.close()

    def _kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def invite(self, activity, count=1, **more):
        reply = self.owner.http.post("invitations", json={"activity": activity, "count": count, "practice": 0} | more)
        assert reply.is_success, reply.text
        self.visitors += [Visitor(self.url, each) for each in reply.json()]
        return self.visitors[-count:]

    def begin(self, activity, names=("Ada", "Bo"), **more):
        """People who have agreed, and are playing. Of a pair, the navigator comes first."""
        people = self.invite(activity, 2 if activity == "pair" else 1, **more)
        for each, name in zip(people, names, strict=False):
            each.act("consent", name=name)
        return self.again(people)

    def again(self, people):
        for each in people:
            each.get("state")
            each.act("ready")
        for each in people:
            each.until(lambda state: state["stage"] not in ("waiting", "preparing"))
        return sorted(people, key=lambda each: each.game["role"] == "guide")

    def store(self):
        with closing(Store(self.folder)) as store:
            return store

    def task(self):
        return DialNav(data=self.folder)

    def secrets(self, number=-1):
        """A game's record, its episode and its house, which no navigator is told."""
        game = list(self.store().games.values())[number]
        episode = json.loads((self.folder / "episodes.json").read_text())[int(game.episode)]
        return game, episode, SavedHouses(self.folder).layout(episode["scan"])

    def ways_to_goal(self):
        """For each step of the shortest path from where the last game's navigator is, its number among the ways out."""
        game, episode, site = self.secrets()
        here = site.numbers[game.path[-1]]
        path = site.graph.path(here, site.graph.nearest(here, [site.numbers[each] for each in episode["end_panos"]]))
        return [[way.place for way in ways_from(site, a, 0.0)].index(site.names[b]) for a, b in pairwise(path)]

    def walk(self, navigator, ways):
        for way in ways:
            navigator.act("move", place=navigator.game["ways"][way]["key"])

    def finish(self, navigator, *others):
        self.walk(navigator, self.ways_to_goal())
        assert navigator.act("guess")["game"]["outcome"] == "arrived"
        for each, score in zip((navigator, *others), (4, 5), strict=False):
            each.act("rate", score=score)
