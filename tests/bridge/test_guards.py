"""Who may connect, and what happens to messages that are malformed, oversized or out of order."""

import base64
import logging
import zlib
from pathlib import Path

import numpy as np
import pytest

import askway
from askway.core import Ask, Step

FIELD = "bridge_field:Field"
TOKEN = "a+token/for-this-test="


def packet(json_type, content):
    return {"type": "json", "json_type": json_type, "content": content}


def offer(*modes, versions=(1,)):
    return {"askway": {"versions": versions, "modes": modes}}


def array(dtype, shape, data):
    return {"dtype": dtype, "shape": shape, "data": base64.b64encode(zlib.compress(data)).decode()}


def observation(frame=None, **fields):
    sight = {"frames": [{"fov_rad": 1.5, "height_m": 1.0, **frame}]} if frame else {}
    return packet("Observation", {"allowed": ["Step", "Stop"], "sight": sight, **fields})


@pytest.fixture
def client(serve, peers, opened):
    return opened(peers.unity(serve(peers.scripted(Step.FORWARD)).url))


def assert_refused(client, messages):
    for said, message in messages:
        reply = client.reply_to(message)
        assert reply["type"] == "error" and said in reply["message"] and "raised" not in reply["message"], said


def test_bad_original_messages_get_errors_and_the_episode_goes_on(client, peers):
    assert_refused(
        client, [("before Init", packet("Instruction", "Go.")), ("versions", packet("Init", {"askway": {}}))]
    )
    client.begin()
    picture = peers.image_file(client.colour)
    assert_refused(
        client,
        [
            ("not valid JSON", "{"),
            ("not valid JSON", b"\xff\x00"),
            ("not valid JSON", '{"type": "json", "json_type": "Instruction", "content": "\\ud800"}'),
            ("recursion", "[" * 300 + "]" * 300),
            ("values at most", "[" + "0," * 1_000_000 + "0]"),
            ('a "type"', []),
            ('a "type"', {"type": ["json"]}),
            ('a "json_type"', {"type": "json"}),
            ("no message 'Dance'", packet("Dance", {})),
            ("Instruction", packet("Instruction", 5)),
            ("20000 characters", packet("Instruction", "a" * 20_001)),
            ("position", packet("TransformData", {"position": [0, 0], "rotation": [0, 0, 0, 1]})),
            ("rotation", packet("TransformData", {"position": [0, 0, 0], "rotation": [0, "NaN", 0, 1]})),
            ("rgbd.depth", {"type": "rgbd", "color": picture}),
            ("not base64", {"type": "rgbd", "color": "é", "depth": picture}),
            ("PNG or JPEG", {"type": "rgbd", "color": picture, "depth": picture[:64]}),
            ("PNG or JPEG", {"type": "rgbd", "color": peers.image_file(client.colour, "TIFF"), "depth": picture}),
            ("4,096 pixels", {"type": "rgbd", "color": peers.image_file(np.zeros((1, 5000), np.uint8)), "depth": ""}),
            ("not part of the mode original", packet("Answer", "Left.")),
            ("not part of the mode original", observation()),
        ],
    )
    assert client.step()["LocalPositionOffset"] == [0, 0, 0.25]


def test_bad_observations_get_errors_and_the_episode_goes_on(client):
    assert client.begin(offer("later", "observation"))["askway"]["mode"] == "observation"
    depth_m = array("float32", [1, 2], bytes(8))
    assert_refused(
        client,
        [
            ("valid dictionary", packet("Observation", [])),
            ("allowed", observation(allowed=["eval"])),
            ("odometry", observation(odometry={"x": "1e999"})),
            ("within 10,000 m", observation(odometry={"x": 1e7})),
            ("a body", observation(body={"turn_rad": 0})),
            ("dtype", observation({"rgb": array("object", [1], bytes(8))})),
            ("bytes at most", observation({key: array("uint8", [2**27 + 1], b"") for key in ("rgb", "masks")})),
            ("its shape needs", observation({"depth_m": array("float32", [1, 2], bytes(10**6))})),
            ("its shape needs", observation({"depth_m": array("float32", [1, 2], bytes(4))})),
            ("not zlib", observation({"depth_m": depth_m | {"data": "AAAA"}})),
            ("rgb of uint8", observation({"rgb": depth_m})),
            ("masks like", observation({"depth_m": depth_m, "masks": array("int16", [1, 1], bytes(2))})),
            ("index their frame's", observation({"depth_m": depth_m, "masks": array("int16", [1, 2], bytes(4))})),
            ("not part of the mode observation", packet("Instruction", "Go.")),
        ],
    )
    for action in ({"kind": "Step", "step": "forward"}, {"kind": "Stop", "object": None}):
        assert client.reply_to(observation({"depth_m": depth_m}))["type"] == "ack"
        assert client.hear() == packet("Action", action)
    assert_refused(client, [("send Init", observation())])


def test_an_answer_must_follow_a_question_and_nothing_else_may(serve, peers, opened):
    client = opened(peers.unity(serve(agent := peers.scripted(Ask("Where?"))).url))
    client.begin(offer("ask"))
    assert_refused(client, [("nothing was asked", packet("Answer", "Left."))])
    client.reply_to(packet("CanAsk", True))
    client.send_inputs()
    assert client.hear() == packet("Ask", "Where?")
    assert_refused(client, [("before the Answer", packet("Instruction", "Go."))])
    client.reply_to(packet("Answer", "Left."))
    assert client.step()["IsStopped"]
    assert agent.seen[-1].dialog[-1].answer == "Left." and not agent.seen[-1].can_ask


def test_an_unknown_version_gets_the_original_protocol_if_that_is_served(client, serve, peers, opened):
    assert "askway" not in client.begin(offer("observation", versions=[2]))
    choosy = opened(peers.unity(serve("random", extension_only=True).url))
    assert_refused(choosy, [("only to clients that offer", packet("Init", {}))])


def test_an_oversized_message_gets_an_error(serve, peers, opened, monkeypatch):
    monkeypatch.setattr("askway.bridge._wire.MAX_MESSAGE_BYTES", 5000)
    client = opened(peers.unity(url := serve("random").url))
    assert_refused(client, [("5,000 bytes at most", " " * 5001)])
    client.begin()
    assert_refused(client, [("5,000 bytes at most", " " * 10_001)])
    with pytest.raises(peers.ConnectionClosed, match="1009"):
        client.hear()
    opened(peers.unity(url)).begin()


def status_of(peers, url, **options):
    from websockets.exceptions import InvalidStatus

    try:
        with peers.unity(url, **options):
            return 101
    except InvalidStatus as error:
        return error.response.status_code


def test_web_pages_and_a_client_too_many_are_refused(serve, peers, opened, monkeypatch):
    monkeypatch.setattr("askway.bridge._door.MAX_CONNECTIONS", 2)
    url = serve("random").url
    assert [status_of(peers, url, origin=origin) for origin in ("null", url.replace("ws", "http"))] == [403, 403]
    clients = [opened(peers.unity(url)) for _ in range(2)]
    assert status_of(peers, url) == 503
    clients[0].begin()


def test_a_silent_client_is_told_and_let_go(serve, peers, opened, monkeypatch):
    monkeypatch.setattr("askway.bridge._door.IDLE_S", 0.01)
    client = opened(peers.unity(serve("random").url))
    assert "nothing came" in client.hear()["message"]
    with pytest.raises(peers.ConnectionClosed):
        client.hear()


def test_a_flood_is_slowed_to_the_rate():
    from askway.bridge._door import MAX_MESSAGES_A_SECOND, Throttle

    slept = []
    throttle = Throttle(now=lambda: sum(slept), sleep=slept.append)
    for _ in range(3 * MAX_MESSAGES_A_SECOND + 1):
        throttle.wait()
    assert slept == [1, 1, 1]


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example"])
def test_any_other_address_needs_a_token(host, serve, monkeypatch):
    for name in ("socket", "getaddrinfo"):
        monkeypatch.setattr(f"socket.{name}", lambda *_, **__: pytest.fail("the network was touched"))
    with pytest.raises(askway.InputError, match="needs a token"):
        serve("random", host=host)


def test_a_token_is_asked_of_everyone_and_never_shown(serve, peers, caplog):
    Path("token").write_bytes(f"{TOKEN}\r\n".encode("utf-8-sig"))
    url = serve("random", token_file="token").url
    assert [status_of(peers, url + query) for query in ("", f"?token={TOKEN[:-1]}", f"/?token={TOKEN}")] == [
        401,
        401,
        101,
    ]
    assert status_of(peers, url, additional_headers={"Authorization": "Bearer é"}) == 401

    caplog.set_level(logging.DEBUG)
    with pytest.raises(askway.InputError, match="ASKWAY_BRIDGE_TOKEN"):
        askway.run(FIELD, agent="socket", settings={"url": url})
    Path("token").write_text("a-secret")
    with pytest.raises(askway.InputError, match="16 to") as refusal:
        serve("random", token_file="token")
    assert "a-secret" not in str(refusal.value)
    Path("token").write_text(TOKEN)
    url = serve(peers.scripted(), token_file="token").url
    result = askway.run(FIELD, agent="socket", settings={"url": url, "token_file": "token"}, limit=1, out="run")
    assert not result.errors and TOKEN not in caplog.text + Path("run/run.json").read_text()


def test_a_port_in_use_is_a_users_mistake(serve):
    from askway.bridge import serve_agent

    with pytest.raises(askway.InputError, match="Choose another --port"):
        serve_agent("random", port=int(serve("random").url.rpartition(":")[2]))
