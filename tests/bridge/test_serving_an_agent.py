"""An agent is served to a client that speaks only FreeAskWorld's messages."""

import math
import threading
from dataclasses import astuple

import numpy as np
import pytest
from typer.testing import CliRunner

import askway
from askway.cli._commands import app
from askway.core import Ask, GoTo, Move, Step, Stop

FIELD = "bridge_field:Field"


@pytest.fixture
def join(serve, peers, opened):
    def join(agent, **robot):
        server = serve(agent, settings={f"robot.{key}": value for key, value in robot.items()})
        client = opened(peers.unity(server.url))
        client.begin()
        return client

    return join


def test_actions_become_commands_and_poses_odometry(join, peers):
    agent = peers.scripted(Step.FORWARD, Step.LEFT, Move(1.0, 2.0, math.pi / 2), Step.FORWARD)
    client = join(agent, forward_m=0.5, turn_deg=90, fov_deg=60, camera_m=1.1, max_steps=9)
    commands = [client.step(is_stuck=number == 3) for number in range(5)]

    offsets = [[0, 0, 0.5], [0, 0, 0], [2, 0, 1], [0, 0, 0.5], [0, 0, 0]]
    assert np.allclose([each["LocalPositionOffset"] for each in commands], offsets)
    assert np.allclose([each["LocalRotationOffset"] for each in commands], list(map(peers.yaw, [0, -90, 90, 0, 0])))
    assert [(each["IsStopped"], each["IsStop"]) for each in commands] == [(False, False)] * 4 + [(True, True)]
    poses = [(0, 0, 0, 0), (0, 0.5, 0, 0), (0, 0.5, 0, -math.pi / 2), (-1, 2.5, 0, 0), (-1, 2.5, 0, 0)]
    assert np.allclose([astuple(each.odometry) for each in agent.seen], poses)
    assert [each.collided for each in agent.seen] == [False] * 4 + [True]
    assert [each.decisions_left for each in agent.seen] == [9, 8, 7, 6, 5]
    (frame,) = agent.seen[0].sight.frames
    assert (frame.fov_rad, frame.height_m, frame.rgb.shape) == (math.radians(60), 1.1, (12, 16, 3))
    assert {tuple(each) for each in client.heard} == {("type", "message"), ("type", "json_type", "content")}


@pytest.mark.parametrize(
    ("depth", "robot", "metres"),
    [
        (np.full((4, 4), 2500, np.uint16), {}, 2.5),
        (np.full((4, 4), 2500, np.uint16), {"depth_unit_m": 0.002}, 5.0),
        (np.full((4, 4), 65535, np.uint16), {}, 10.0),
        (np.full((4, 4), 51, np.uint8), {"range_m": 20}, 4.0),
        (np.full((4, 4, 4), (51, 0, 0, 255), np.uint8), {}, 2.0),
    ],
)
def test_depth_is_read_in_its_scale(depth, robot, metres, join, peers):
    client = join(agent := peers.scripted(), **robot)
    client.depth = depth
    client.step()
    assert np.array_equal(agent.seen[0].sight.frames[0].depth_m, np.full((4, 4), metres, np.float32))


def test_a_ring_of_views_is_taken_by_turning_on_the_spot(join, peers):
    client = join(agent := peers.scripted(Move(2.0, 1.0, 0.5)), views=4, max_steps=12)
    for number in range(8):
        client.depth = np.full((4, 4), 1000 + number, np.uint16)
        client.step()
    first, second = agent.seen
    assert np.allclose([frame.bearing_rad % math.tau for frame in first.sight.frames], np.arange(4) * math.pi / 2)
    assert [round(1000 * frame.depth_m[0, 0]) for frame in second.sight.frames] == [1004, 1005, 1006, 1007]
    assert np.allclose([astuple(first.odometry), astuple(second.odometry)], [(0, 0, 0, 0), (1, 2, 0, 0.5)])
    assert (first.decisions_left, second.decisions_left, second.collided) == (3, 2, False)


def test_a_move_in_a_town_keeps_to_the_pace_and_time_runs_out(join, peers):
    client = join(peers.scripted(Move(30.0), Move(1.0)), town=True, max_steps=1)
    assert client.step()["LocalPositionOffset"] == pytest.approx([0, 0, 1.8])
    assert client.step()["IsStopped"]


@pytest.mark.parametrize("agent", ["scout", "strider", "instructnav"])
def test_our_agents_walk_from_one_camera(agent, join, monkeypatch):
    looks = []
    monkeypatch.setattr("askway.bridge._service.find_spec", lambda name: True)
    monkeypatch.setattr("askway.perception.Perceiver.perceive", lambda _, sight, *wanted: looks.append(sight) or sight)
    client = join(agent, turn_deg=30)
    # A round room, 4 m in radius, as seen from its middle.
    across, below = np.meshgrid(*[(np.arange(64) - 31.5) / 32] * 2)
    depth_m = np.minimum(4 / np.hypot(1, across), 1.6 / np.maximum(below, 1e-6))
    client.depth = (1000 * depth_m).astype(np.uint16)
    assert any(np.any(client.step()["LocalPositionOffset"]) for _ in range(30))
    assert looks and looks[0].frames[0].rgb is not None


@pytest.mark.parametrize(
    "misdeed", [KeyError("lost"), SystemExit(3), GoTo("a"), Step.LOOK_UP, Ask("?"), Move(math.nan)]
)
def test_an_agent_that_fails_ends_its_episode_only(misdeed, join, peers):
    client = join(peers.scripted(Step.FORWARD, misdeed))
    for _ in range(2):
        assert not client.step()["IsStopped"]
        for said in ("raised", "send Init"):
            client.send_inputs()
            error, command, step = (client.hear() for _ in range(3))
            assert said in error["message"] and command["content"]["IsStopped"] and step["json_type"] == "Step"
        client.begin()


def test_an_agent_that_hangs_holds_up_no_other_episode(serve, peers, records):
    is_done = threading.Event()

    class Dreamer(peers.scripted()):
        def act(self, observation):
            if observation.instruction == "Walk 1.":
                is_done.wait(peers.WAIT_S)
            if observation.instruction == "Walk 2.":
                raise ValueError("a bad dream")
            return Stop()

    askway.run(FIELD, agent="socket", settings={"url": serve(Dreamer).url, "timeout_s": 1}, limit=4, out="run")
    is_done.set()
    first, hung, raised, last = (record.get("error") for record in records("run"))
    assert first is None and "no reply" in hung and "ValueError: a bad dream" in raised and last is None


def test_each_episode_of_a_plain_client_has_its_own_repeatable_seed(serve, peers, opened):
    url = serve(agent := peers.scripted()).url
    for client in (opened(peers.unity(url)) for _ in range(2)):
        client.begin()
        client.begin("anything")
    assert agent.seeds[:2] == agent.seeds[2:] and agent.seeds[0] != agent.seeds[1]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--agent shortest --extension-only", "expert's actions"),
        ("--set robot.town=true", "needs --sight labels"),
        ("--agent strider --set robot.views=2", "see all round"),
        ("--agent instructnav --set robot.town=true", "needs a house"),
        ("--agent asking/instructnav", "needs a guide"),
        ("--agent scout", "pip install 'askway[local]'"),
        ("--agent random --weights w", "takes no weights"),
        ("--agent random --model openai/any", "uses no model"),
        ("--set robot.fov_deg=400", "robot.fov_deg"),
        ("--set robot.fov=90", "Setting robot.fov"),
        ("--set treshold=1", "Did you mean threshold"),
    ],
)
def test_what_cannot_work_is_refused_at_start_up(options, said, monkeypatch):
    monkeypatch.setattr("askway.bridge._service.find_spec", lambda name: None)
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it began to listen"))
    result = CliRunner().invoke(app, ["bridge", "--port=0", *options.split()], catch_exceptions=False)
    assert result.exit_code == 2 and said in result.stderr


def test_the_command_serves_until_it_is_interrupted(peers, monkeypatch):
    commands = []

    def visit_and_interrupt(server):
        with peers.unity(server.url) as client:
            client.begin()
            commands.append(client.step())
        raise KeyboardInterrupt

    monkeypatch.setattr("askway.bridge.AgentServer.wait", visit_and_interrupt)
    result = CliRunner().invoke(app, ["bridge", "--agent=random", "--set=steps=0", "--port=0"])
    assert result.exit_code == 130 and result.stdout.startswith("Serving random at ws://127.0.0.1:")
    assert commands[0]["IsStopped"]
