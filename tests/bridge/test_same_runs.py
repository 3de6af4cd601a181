"""A run through the socket equals the same run in process."""

import dataclasses
from pathlib import Path

import numpy as np
import pytest

import askway
from askway.agents.scout import Scout
from askway.core import Answer, Ask, Body, Frame, GoTo, Label, Move, Observation, Pace, Sight, Step, Stop, View
from askway.geometry import Pose

FIELD = "bridge_field:Field"
TOWN = {"town_size": 4, "people": 30, "cars": 8, "hour": 12.0, "max_steps": 6, "depth_noise": 0.01}


def exactly(value):
    """A form that differs wherever a type or a bit does."""
    if dataclasses.is_dataclass(value):
        return type(value), [exactly(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, tuple):
        return tuple(map(exactly, value))
    return (float, value.hex()) if isinstance(value, float) else (type(value), value)


@pytest.mark.parametrize(
    ("task", "task_settings", "agent_settings", "questions"),
    [
        ("inquiry", TOWN, {"ask": "interval", "interval": 1}, 1),
        ("vlnce", {"max_decisions": 32, "odometry_noise": 0.05}, {}, 0),
        ("dialnav", {}, {}, 1),
    ],
)
def test_scout_sees_and_does_the_same(task, task_settings, agent_settings, questions, serve, records, monkeypatch):
    seen, act = [], Scout.act
    monkeypatch.setattr(Scout, "act", lambda self, given: seen.append(exactly(given)) or act(self, given))
    askway.run(task, settings=task_settings | agent_settings, limit=1, frames=0, out="here")
    seen_here, seen[:] = seen[:], []
    url = serve("scout", settings=agent_settings, extension_only=True).url
    askway.run(task, agent="socket", settings=task_settings | {"url": url}, limit=1, frames=0, out="there")

    (record,) = records("there")
    assert [record] == records("here") and "error" not in record
    assert len(record["trajectory"].get("dialog", [])) >= questions
    assert len({(visit["pose"]["x"], visit["pose"]["y"]) for visit in record["trajectory"]["path"]}) > 2
    assert len(seen) == len(seen_here) > 3
    assert [number for number, each in enumerate(seen_here) if each != seen[number]] == []


def test_workers_share_a_server_and_no_file_has_the_token(serve, peers, records, monkeypatch):
    monkeypatch.setenv("ASKWAY_BRIDGE_TOKEN", token := "a-token-for-this-test")

    class Drifter(peers.scripted()):
        def act(self, observation):
            return Move(*self.rng.random(3).tolist())

        def reset(self, *, seed):
            self.rng = np.random.default_rng(seed)

    askway.run(FIELD, agent=Drifter, limit=6, out="here")
    askway.run(FIELD, agent="socket", settings={"url": serve(Drifter).url}, limit=6, workers=2, out="there")
    assert records("there") == records("here") and not any("error" in record for record in records("there"))
    assert not any(token.encode() in file.read_bytes() for file in Path("there").rglob("*") if file.is_file())


def test_every_field_and_action_crosses_exactly(serve, peers):
    from askway.bridge import SocketAgent

    actions = [GoTo("é"), *Step, Move(0.1 + 0.2, -0.0, 5e-324), Ask('Say "hi"\n'), Stop("key")]
    agent = peers.scripted(*actions)
    rng, label = np.random.default_rng(0), Label("sign", 1 / 3, None, ("red",), "key", "Open")
    frame = Frame(
        fov_rad=1.0,
        height_m=1.1,
        rgb=rng.integers(0, 256, (5, 7, 3), np.uint8)[::-1],
        depth_m=np.array([[np.nan, np.inf, 0.1]], np.float32),
        labels=(label,),
        masks=np.array([[0, -1, 0]], np.int16),
    )
    view = View(-0.0, ("a hall",), 0.5, rng.random(9).astype(np.float16))
    observation = Observation(
        instruction="找到 <b>it</b>",
        sight=Sight((view,), (label,), "hall", (frame,)),
        odometry=Pose(*rng.standard_normal(4).tolist()),
        body=Body(pace=Pace(sideways=False)),
        collided=True,
        allowed=frozenset({GoTo, Step, Move, Ask, Stop}),
        decisions_left=3,
    )
    client = SocketAgent(serve(agent).url)
    client.reset(seed=2**40)
    assert [exactly(client.act(observation)) for _ in actions] == list(map(exactly, actions))
    assert agent.seeds == [2**40] and exactly(agent.seen[0]) == exactly(observation)


class Pointer:
    def reset(self, briefing, *, seed):
        pass

    def answer(self, question):
        return Answer(f"You said: {question.text}")


def test_the_plain_messages_give_the_same_walk_with_its_questions(serve, peers, records):
    agent = peers.scripted(Move(1.0, -0.5, 0.7), Ask("Where?"), Step.FORWARD, Move(-0.2, 0.3, -2.0))
    askway.run(FIELD, agent=agent, guide=Pointer, limit=1, out="here")
    settings = {"url": serve(agent).url, "protocol": "ask"}
    askway.run(FIELD, agent="socket", guide=Pointer, settings=settings, limit=1, out="there")
    walks = [
        [list(each["pose"].values()) for each in records(run)[0]["trajectory"]["path"]] for run in ("here", "there")
    ]
    assert len(walks[0]) == 4 and np.allclose(*walks, rtol=0, atol=1e-12)
    for here, there in zip(agent.seen[:5], agent.seen[5:], strict=True):
        assert (there.dialog, there.can_ask, there.collided) == (here.dialog, here.can_ask, False)
    assert agent.seen[-1].dialog[0].answer == "You said: Where?"


def test_a_served_agent_gets_its_task_defaults_but_cannot_set_others(serve, peers):
    class Wishful(peers.scripted()):
        task_defaults = {"views": 4, "success_m": 10, "people": "a file"}  # noqa: RUF012

    from askway.bridge import SocketAgent

    assert SocketAgent.task_defaults({"url": (url := serve(Wishful).url)}) == {"views": 4}
    assert SocketAgent.task_defaults({"url": url, "protocol": "original"}) == {"sight": "pixels", "world": "3d"}


def test_a_served_agent_refuses_a_task_before_the_run(serve, peers):
    url = serve("strider", extension_only=True).url
    with pytest.raises(askway.InputError, match="cameras that see all round"):
        askway.run(FIELD, agent="socket", settings={"url": url}, limit=1, out="run")
    assert not Path("run").exists()
