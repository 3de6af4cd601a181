"""Askway's world drives a policy server that was written for FreeAskWorld."""

import math
import socket
import subprocess
import sys
import threading
from http import HTTPStatus

import numpy as np
import pytest
from typer.testing import CliRunner

import askway
from askway.cli._commands import app
from askway.core import Answer

FIELD = "bridge_field:Field"


@pytest.fixture
def drive(peers, opened):
    def drive(policy, *, limit=1, guide=None, init_reply=None, **settings):
        server = peers.PolicyServer(policy, init_reply)
        settings["url"] = opened(peers.listening(server))
        return server, askway.run(FIELD, agent="socket", guide=guide, settings=settings, limit=limit, out="run")

    return drive


@pytest.mark.parametrize("spelling", ["IsStopped", "IsStop"])
def test_it_plays_unitys_side(spelling, drive, peers):
    plan = [peers.command(forward=2, degrees=90), peers.command(right=1, forward=3), peers.command(**{spelling: True})]
    server, result = drive(lambda server, _: plan[server.step], limit=2)
    assert not result.errors and result.to_dict()["metrics"]["sr"] == 1

    names = [each.get("json_type", each["type"]) for each in server.heard]
    assert names == ["Init"] * 2 + ["Init", *["rgbd", "Instruction", "TransformData"] * 3] * 2
    assert len(server.connections) == 3  # Two look the server over, and one plays both episodes.
    assert server.contents("Instruction") == ["Walk 0."] * 3 + ["Walk 1."] * 3
    poses = server.contents("TransformData")[:3]
    assert np.allclose([each["position"] for each in poses], [[0, 0, 0], [0, 0, 2], [3, 0, 1]])
    assert np.allclose([each["rotation"] for each in poses], [peers.yaw(0), peers.yaw(90), peers.yaw(90)])


@pytest.mark.parametrize(("bits", "kind", "level"), [(16, np.uint16, 4000), (8, np.uint8, 102)])
def test_depth_has_the_stated_scale_and_the_colours_size(bits, kind, level, drive, peers):
    server, _ = drive(lambda *_: peers.command(IsStopped=True), depth_bits=bits)
    colour, depth = (peers.pixels_of(server.heard[-3][key]) for key in ("color", "depth"))
    assert np.array_equal(colour, np.random.default_rng(0).integers(0, 256, (16, 16, 3), np.uint8))
    assert depth.dtype == kind and np.array_equal(depth, np.full((16, 16), level))


def test_a_town_is_walked_from_the_command_line(peers, opened, records):
    server = peers.PolicyServer(lambda server, _: peers.command(degrees=30, IsStopped=server.step == 2))
    url = opened(peers.listening(server))
    line = f"run inquiry --agent socket --set url={url} --set town_size=4 --set people=30 --set cars=8 --set hour=12"
    result = CliRunner().invoke(app, [*line.split(), "--limit=1", "--frames=0", "--out=run"], catch_exceptions=False)
    assert result.exit_code == 0 and "sight=pixels" in result.stdout
    start, _, end = (each["pose"] for each in records("run")[0]["trajectory"]["path"])
    assert (end["heading"] - start["heading"]) % math.tau == pytest.approx(math.radians(60))
    assert math.hypot(start["x"], start["y"]) > 1 and server.contents("TransformData")[0]["position"] == [0, 0, 0]
    assert peers.pixels_of(server.heard[-3]["color"]).shape == (256, 256, 3)


def test_a_server_that_accepts_questions_gets_answers(drive, peers):
    class Guide:
        def reset(self, briefing, *, seed):
            pass

        def answer(self, question):
            return Answer("Left.")

    def policy(server, _):
        return [peers.packet("Ask", "Where?")] if server.inputs["CanAsk"]["content"] else peers.command(IsStop=True)

    server, result = drive(policy, guide=Guide, init_reply={"askway": {"version": 1, "mode": "ask"}})
    assert not result.errors
    assert (server.contents("CanAsk"), server.contents("Answer")) == ([True, False], ["Left."])


def drop(connection):
    connection.socket.shutdown(socket.SHUT_RDWR)
    return []


NO_NUMBERS = {"LocalPositionOffset": "far", "LocalRotationOffset": [0, 0, 0, 1]}
MISDEEDS = {
    "no reply in 1 s": lambda _: [],
    "the server left": drop,
    "the server says: out of <memory>": lambda _: [{"type": "error", "message": "out of <memory>"}],
    "not valid JSON": lambda _: ["{"],
    "Step before any": lambda _: [{"type": "json", "json_type": "Step", "content": {"IsStep": True}}],
    "LocalPositionOffset": lambda _: [{"type": "json", "json_type": "NavigationCommand", "content": NO_NUMBERS}],
    "had not accepted": lambda _: [{"type": "json", "json_type": "Ask", "content": "Where?"}],
    "message too big": lambda _: [" " * 20_001],
}


@pytest.mark.parametrize("said", MISDEEDS)
def test_a_misdeed_fails_its_episode_only(said, drive, peers, records, monkeypatch):
    def policy(server, connection):
        is_second = server.inputs["Instruction"]["content"] == "Walk 1."
        return MISDEEDS[said](connection) if is_second else peers.command(IsStopped=True)

    monkeypatch.setattr("askway.bridge._wire.MAX_MESSAGE_BYTES", 20_000)
    drive(policy, limit=3, timeout_s=1 if "no reply" in said else peers.WAIT_S)
    errors = [record.get("error") for record in records("run")]
    assert errors[0] is None and said in errors[1] and errors[2] is None


def test_a_server_that_stops_reading_cannot_block_the_sender(peers, opened):
    from askway.bridge._link import Link
    from askway.bridge._wire import PeerError

    is_done = threading.Event()
    link = Link(opened(peers.listening(lambda _: is_done.wait(peers.WAIT_S), max_queue=1)), None, timeout_s=1)
    link.open()
    with pytest.raises(PeerError, match="no reply"):
        link.exchange([{"type": "rgbd", "color": "a" * 500_000}] * 1000, lambda _: pytest.fail("all was sent"))
    is_done.set()


def test_a_connection_that_was_closed_between_episodes_fails_none(drive, peers):
    def stop_and_leave(server, connection):
        yield from peers.command(IsStopped=True)
        drop(connection)

    server, result = drive(stop_and_leave, limit=3)
    assert not result.errors and len(server.connections) == 2 + 3


def test_an_absent_server_stops_the_run_at_once(opened, tmp_path):
    (unlistening := opened(socket.socket())).bind(("127.0.0.1", 0))
    url = f"ws://127.0.0.1:{unlistening.getsockname()[1]}"
    result = CliRunner().invoke(app, ["run", "inquiry", "--agent", "socket", "--set", f"url={url}"])
    assert result.exit_code == 2 and f"No server answers at {url}" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_server_that_goes_for_good_stops_the_run_and_keeps_what_is_done(peers, opened, records):
    (listener := opened(socket.socket())).bind(("127.0.0.1", 0))
    listener.listen()

    def policy(server, connection):
        if server.episode < 3:
            return peers.command(IsStopped=True)
        listener.shutdown(socket.SHUT_RDWR)
        return drop(connection)

    server = opened(peers.serve(peers.PolicyServer(policy), sock=listener))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    settings = {"url": f"ws://127.0.0.1:{listener.getsockname()[1]}", "timeout_s": 1}
    with pytest.raises(askway.InputError, match=r"(?s)No server answers.*resume"):
        askway.run(FIELD, agent="socket", settings=settings, limit=5, out="run")
    assert ["error" in record for record in records("run")] == [False, True]


def test_it_takes_no_proxy_and_follows_no_redirect(peers, opened, monkeypatch):
    visits = []
    elsewhere = opened(peers.listening(visits.append, process_request=lambda *request: visits.append(request)))

    def redirect(connection, request):
        response = connection.respond(HTTPStatus.FOUND, "")
        response.headers["Location"] = elsewhere
        return response

    url = opened(peers.listening(visits.append, process_request=redirect))
    for name in ("ws_proxy", "https_proxy", "http_proxy"):
        monkeypatch.setenv(name, elsewhere.replace("ws:", "http:"))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(askway.InputError, match="redirect"):
        askway.run(FIELD, agent="socket", settings={"url": url})
    assert visits == []


@pytest.mark.parametrize("url", ["http://{}", "ws://me:a-secret@{}", "ws://{}/?token=a-secret"])
def test_a_wrong_url_is_refused_without_being_repeated(url, peers, opened):
    address = opened(peers.listening(server := peers.PolicyServer(None))).removeprefix("ws://")
    with pytest.raises(askway.InputError, match="url") as refusal:
        askway.run(FIELD, agent="socket", settings={"url": url.format(address)})
    assert "a-secret" not in str(refusal.value) and not server.connections


def test_an_original_server_is_refused_a_task_without_pictures(peers, opened):
    settings = {"url": opened(peers.listening(peers.PolicyServer(None))), "world": "graph"}
    with pytest.raises(askway.InputError, match="Use --sight pixels, and a task in 3D"):
        askway.run("dialnav", agent="socket", sight="labels", settings=settings, limit=1)


def test_the_missing_extra_is_named():
    script = "import sys; sys.modules['websockets'] = None; from askway.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "bridge", "--port=0"], capture_output=True, text=True)
    assert done.returncode == 2 and "pip install 'askway[bridge]'" in done.stderr
