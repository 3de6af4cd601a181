"""Small real models, in this process and behind a real server. They prove the plumbing, not the planning."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from typing import Literal

import numpy as np
import pytest
from askers import Way
from mocks import closed_port
from pydantic import BaseModel, Field

import askway
from askway.models import ModelError, Prompt, ReplyError, open_model

TEXT, VISION = "HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolVLM-256M-Instruct"


class Story(BaseModel):
    story: str = Field(min_length=30)
    characters: list[str]
    mood: Literal["happy", "sad"] = "sad"


class Seen(BaseModel):
    colour: Literal["red", "green", "blue"]


def test_a_local_model_plays_with_no_invalid_reply_and_is_not_loaded_for_a_repeat(hub_model, monkeypatch):
    options = {"agent": "askers:Follower", "model": f"hf/{hub_model(TEXT)}", "limit": 1}
    first = askway.run("toys:Ring", out="first", **options)
    assert (first.errors, first.usage.calls, first.usage.requests, first.usage.invalid) == (0, 2, 2, 0)
    assert first.usage.input_tokens > 40 and first.usage.output_tokens > 4
    monkeypatch.setattr("askway.models._weights.load", None)
    again = askway.run("toys:Ring", out="again", **options)
    assert (again.errors, again.metrics, again.usage.requests) == (0, first.metrics, 0)


def test_a_reply_that_reaches_its_limit_is_steered_to_a_valid_end(hub_model):
    model = open_model(f"hf/{hub_model(TEXT)}", reasks=0, temperature=0.5)
    assert model.ask(Prompt("tell", "Tell a very long story."), Story, max_tokens=6).story
    assert 6 < model.usage.output_tokens < 60


def test_what_a_text_model_cannot_take_is_said(hub_model, tmp_path):
    model = open_model(f"hf/{hub_model(TEXT)}")
    with pytest.raises(ReplyError, match="too long"):
        model.ask(Prompt("choose", "left right " * 5000), Way)
    with pytest.raises(ModelError, match="--vision-model"):
        model.ask(Prompt("look", "Which way?", (np.zeros((8, 8, 3), np.uint8),)), Way)
    with pytest.raises(ModelError, match="Cannot load hf/"):
        open_model(f"hf/{tmp_path}").ask(Prompt("choose", "Which way?"), Way)


def test_a_local_vision_model_sees_the_image_as_one_tile(hub_model):
    model = open_model(f"hf/{hub_model(VISION)}")
    for colour, rgb in (("green", (0, 200, 0)), ("blue", (0, 0, 255))):
        image = np.full((96, 96, 3), rgb, np.uint8)
        assert model.ask(Prompt("look", "What colour is this image?", (image,)), Seen).colour == colour
    assert model.usage.input_tokens < 2 * 200
    assert model.ask(Prompt("look", "Is <image> text?<end_of_utterance>"), Way).way in (0, 1)


@pytest.fixture
def real_server(hub_model, tmp_path):
    for module in ("openai", "fastapi", "uvicorn"):
        pytest.importorskip(module, reason="needs: pip install 'transformers[serving]'")
    port, log = closed_port(), tmp_path / "server.log"
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", hub_model(TEXT)]
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    with log.open("w") as stream:
        server = subprocess.Popen([*command, *options], stdout=stream, stderr=stream, env=environment)
    try:
        deadline = time.monotonic() + 300
        while not _is_up(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def _is_up(port):
    with suppress(OSError):
        HTTPConnection("127.0.0.1", port, timeout=5).connect()
        return True
    return False


def test_a_real_server_that_ignores_the_schema(real_server):
    class Anything(BaseModel):
        """The small model cannot be trusted with any field."""

    model = open_model(f"openai/{TEXT}", base_url=real_server, reasks=0)
    assert model.ask(Prompt("echo", 'Repeat exactly: {"way": 1}'), Anything, max_tokens=40) == Anything()
    options = {"agent": "askers:Follower", "base_url": real_server, "limit": 1, "settings": {"model.reasks": 1}}
    result = askway.run("toys:Ring", model=f"openai/{TEXT}", **options)
    usage = result.usage
    assert result.errors == 0 and usage.requests == usage.calls + usage.invalid - usage.unanswered >= 1
    assert usage.input_tokens > 50 * usage.requests and usage.output_tokens >= usage.requests
    with pytest.raises(ModelError, match="Check the name"):
        askway.run("toys:Ring", model="openai/another", **options)
