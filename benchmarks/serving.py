"""A move's latency with one pair and with twenty, and whether all that was acknowledged outlives a kill.

python benchmarks/serving.py [--seconds 30] [--pause 0.5]
"""

import argparse
import asyncio
import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from uuid import uuid4

import httpx2

from askway.web.study import Store

PAIRS = 20


class Player:
    """It does what the page does: it waits for news, acts, and fetches the panorama after each move."""

    def __init__(self, url, token):
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx2.AsyncClient(base_url=f"{url}/api/", headers=headers, timeout=300, trust_env=False)
        self.state, self.done, self.latencies_ms = {"revision": "", "stage": ""}, [], []

    async def act(self, kind, **details):
        self.state = (
            (await self.http.post("act", json={"id": uuid4().hex, "kind": kind} | details)).raise_for_status().json()
        )

    async def news(self):
        return (await self.http.get("state", params={"seen": self.state["revision"]})).raise_for_status().json()

    async def join(self):
        await self.act("consent", name="player")
        await self.http.get("state")
        await self.act("ready")
        while self.state["stage"] != "playing":
            self.state = await self.news()

    async def listen(self):
        while True:
            # Its own state comes with each reply. Only the partner changes the turn.
            news = await self.news()
            if int(news["revision"].split(".")[1]) > int(self.state["revision"].split(".")[1]):
                self.state = news

    async def play(self, seconds, pause_s, rng):
        listening, end = asyncio.create_task(self.listen()), time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(rng.expovariate(1 / pause_s))
            game = self.state["game"]
            if game["turn"] == game["role"] and rng.random() < (0.1 if game["role"] == "navigator" else 0.5):
                await self.act("say", game=game["id"], text=(text := uuid4().hex))
                self.done.append(text)
            elif game["role"] == "guide" or game["turn"] == "navigator":
                began = time.perf_counter()
                await self.act("move", game=game["id"], place=rng.choice(game["ways"])["key"])
                (await self.http.get("panorama", params={"place": self.state["game"]["place"]})).raise_for_status()
                self.latencies_ms.append(1000 * (time.perf_counter() - began))
                self.done.append("move")
        listening.cancel()


async def measure(link, folder, seconds, pause_s):
    url, token = link.split("/#")
    wanted = {"activity": "pair", "count": 2 * PAIRS, "practice": 0}
    players = [Player(url, each) for each in (await Player(url, token).http.post("invitations", json=wanted)).json()]
    await asyncio.gather(*(each.join() for each in players))
    # A house is drawn once in a study, during its first game.
    places = sum(len(json.loads(each.read_text())["places"]) for each in folder.glob("askway_sites/*.json"))
    while len(list(folder.glob("panoramas/*/*.jpg"))) < places:
        await asyncio.sleep(1)
    players.sort(key=lambda each: each.state["game"]["id"])
    medians = []
    for pairs in (1, PAIRS):
        some = players[: 2 * pairs]
        await asyncio.gather(*(each.play(seconds, pause_s, random.Random(n)) for n, each in enumerate(some)))
        latencies_ms = [each.latencies_ms.pop() for each in some for _ in range(len(each.latencies_ms))]
        medians.append(median(latencies_ms))
        slow_ms = quantiles(latencies_ms, n=20)[-1]
        print(f"{pairs:2} pairs: {len(latencies_ms)} moves, median {medians[-1]:.1f} ms, 95% within {slow_ms:.1f} ms")
    print(f"ratio of the medians: {medians[1] / medians[0]:.2f}")
    return {(each.state["game"]["id"], each.state["game"]["role"]): each.done for each in players}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--pause", type=float, default=0.5, help="the mean time between one player's actions")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "study")
        command = [sys.executable, "-m", "askway", "serve", "--out", folder, "--port", "0", "--limit", str(PAIRS)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                acknowledged = asyncio.run(
                    measure(server.stdout.readline().split()[-1], folder, given.seconds, given.pause)
                )
            finally:
                server.kill()
        with closing(Store(folder)) as store:
            stored = {
                (game, role): [each.data.get("text", "move") for each in store.games[game].events if each.role == role]
                for game, role in acknowledged
            }
    verdict = "all are stored, in order" if stored == acknowledged else "SOME ARE LOST OR DOUBLED"
    print(f"{sum(map(len, acknowledged.values()))} moves and messages were acknowledged. After a kill, {verdict}.")
    return stored != acknowledged


if __name__ == "__main__":
    sys.exit(main())
