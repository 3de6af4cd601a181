"""Stand-ins for FreeAskWorld's two ends, which share no code with the bridge."""

import base64
import io
import json
import math
import threading
from contextlib import contextmanager
from typing import ClassVar

import numpy as np
from PIL import Image
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

from askway.core import Stop

WAIT_S = 60


def packet(json_type, content):
    return {"type": "json", "json_type": json_type, "content": content}


def yaw(degrees):
    return [0, math.sin(math.radians(degrees) / 2), 0, math.cos(math.radians(degrees) / 2)]


def command(right=0.0, forward=0.0, degrees=0.0, **stop):
    content = {"LocalPositionOffset": [right, 0, forward], "LocalRotationOffset": yaw(degrees), **stop}
    return [packet("NavigationCommand", content), packet("Step", {"IsStep": True})]


def image_file(pixels, kind="PNG"):
    Image.fromarray(pixels).save(file := io.BytesIO(), kind)
    return base64.b64encode(file.getvalue()).decode()


def pixels_of(text):
    return np.array(Image.open(io.BytesIO(base64.b64decode(text))))


@contextmanager
def listening(handler, **options):
    with serve(handler, "127.0.0.1", 0, close_timeout=0.1, **options) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}"


class PolicyServer:
    """`policy(server, connection)` gives the replies to each step. `heard` has every message that came."""

    def __init__(self, policy, init_reply=None):
        self.policy, self.init_reply = policy, init_reply or {}
        self.heard, self.connections, self.episode, self.step = [], [], -1, 0

    def __call__(self, connection):
        self.connections.append(connection)
        connection.send(json.dumps({"type": "system", "message": "Hello"}))
        self.inputs = {}
        try:
            for text in connection:
                assert isinstance(text, str)
                self._answer(connection, json.loads(text))
        except ConnectionClosed:
            pass

    def _answer(self, connection, message):
        self.heard.append(message)
        name = message.get("json_type", message["type"])
        if name == "Init":
            self.episode, self.step = self.episode + 1, 0
        if message["type"] == "json":
            connection.send(json.dumps({"type": "ack", "message": name} | (self.init_reply if name == "Init" else {})))
        self.inputs[name] = message
        if {"rgbd", "Instruction", "TransformData"} <= self.inputs.keys():
            replies = self.policy(self, connection)
            self.inputs, self.step = {}, self.step + 1
            for reply in replies:
                connection.send(reply if isinstance(reply, str) else json.dumps(reply))

    def contents(self, json_type):
        return [each["content"] for each in self.heard if each.get("json_type") == json_type]


class Unity:
    """A client that stands far from the origin, faces east, and carries out its commands in an empty world."""

    def __init__(self, connection):
        self.connection, self.heard = connection, []
        self.x, self.z, self.degrees = 100.0, -50.0, 90.0
        self.colour, self.depth = np.full((12, 16, 4), 200, np.uint8), np.full((12, 16), 2500, np.uint16)
        assert self.hear()["type"] == "system"

    def say(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def hear(self):
        self.heard.append(json.loads(self.connection.recv(WAIT_S)))
        return self.heard[-1]

    def reply_to(self, message):
        self.say(message)
        return self.hear()

    def begin(self, content=None):
        ack = self.reply_to(packet("Init", content))
        assert ack["type"] == "ack", ack
        return ack

    def send_inputs(self, instruction="Find a chair."):
        pose = {"position": [self.x, 0.5, self.z], "rotation": yaw(self.degrees)}
        assert self.reply_to(packet("TransformData", pose))["type"] == "ack"
        self.say({"type": "rgbd", "color": image_file(self.colour), "depth": image_file(self.depth)})
        assert self.reply_to(packet("Instruction", instruction))["type"] == "ack"

    def step(self, *, is_stuck=False):
        self.send_inputs()
        message = self.hear()
        assert message.get("json_type") == "NavigationCommand", message
        assert self.hear() == packet("Step", {"IsStep": True})
        (right, _, forward), (_, y, _, w) = (
            message["content"][f"Local{key}Offset"] for key in ("Position", "Rotation")
        )
        if not is_stuck:
            sin, cos = math.sin(math.radians(self.degrees)), math.cos(math.radians(self.degrees))
            self.x, self.z = self.x + right * cos + forward * sin, self.z + forward * cos - right * sin
        self.degrees += math.degrees(2 * math.atan2(y, w))
        return message["content"]


@contextmanager
def unity(url, **options):
    with connect(url, proxy=None, compression=None, **options) as connection:
        yield Unity(connection)


def scripted(*actions):
    """The class of an agent that does these and then stops. An exception among them is raised."""

    class Scripted:
        seen: ClassVar = []
        seeds: ClassVar = []

        def reset(self, *, seed):
            self.seeds.append(seed)
            self.left = list(actions)

        def act(self, observation):
            self.seen.append(observation)
            if isinstance(action := self.left.pop(0) if self.left else Stop(), BaseException):
                raise action
            return action

    return Scripted
