"""`openai/` models, against a mock server's replies and faults."""

import base64
import io
import logging
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from pathlib import Path
from threading import Barrier
from typing import Annotated

import numpy as np
import pytest
from askers import Way, picture
from mocks import HANG_UP, SILENCE, Response, closed_port, fails, says
from PIL import Image
from pydantic import BaseModel, Field

from askway import InputError
from askway.models import Ledger, ModelError, Prompt, ReplyError, Usage, open_model

LEFT, RIGHT = says('{"way": 0}'), says('{"way": 1}')
PROMPT = Prompt("choose", "Which way?")
KEY = "sk-test-0123456789abcdef"


def model_at(server, **options):
    return open_model("openai/mock", base_url=server.url, **options)


def test_a_request_has_the_key_a_strict_schema_and_the_images(serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server = serve(RIGHT)
    model = model_at(server)
    assert model.ask(Prompt("look", "Which way?", (picture(200),)), Way, max_tokens=30) == Way(way=1)
    [request] = server.requests
    assert (server.paths, server.headers[0]["Authorization"]) == (["/v1/chat/completions"], f"Bearer {KEY}")
    assert (request["model"], request["max_tokens"], request["temperature"]) == ("mock", 30, 0)
    described = request["response_format"]["json_schema"]
    assert described["strict"] and described["schema"]["additionalProperties"] is False
    image, text = request["messages"][0]["content"]
    assert text["text"].startswith("Which way?") and '"enum":[0,1]' in text["text"]
    sent = Image.open(io.BytesIO(base64.b64decode(image["image_url"]["url"].removeprefix("data:image/jpeg;base64,"))))
    assert np.abs(np.asarray(sent, int) - picture(200)).max() <= 2
    assert model.usage == Usage(calls=1, input_tokens=100, output_tokens=10)


@pytest.mark.parametrize(
    "response",
    [
        says('Sure!\n```json\n{"way": 1}\n```'),
        says('<think>Perhaps {"way": 0}?</think> {"way": 1}'),
        says('With {braces} and {"other": 3}, I say {"way": 1}'),
        says('{"way": 1} because it is the', finish="length"),
        says([{"type": "text", "text": '{"way": 1}'}]),
    ],
)
def test_the_object_is_found_where_a_server_ignores_the_schema(serve, response):
    assert model_at(serve(response), reasks=0).ask(PROMPT, Way).way == 1


@pytest.mark.parametrize("text", ['{"unrelated": 1}', '{"plan": {"way": 1}, "more', "{" * 5000, '{"a":' * 5000])
def test_a_stray_or_inner_object_is_no_reply(serve, text):
    class Lax(BaseModel):
        way: int = 0

    with pytest.raises(ReplyError):
        model_at(serve(says(text, finish="length")), reasks=0).ask(PROMPT, Lax)


def test_an_invalid_reply_is_asked_for_again_with_its_fault(serve):
    server = serve(says('{"way": 7}'), RIGHT)
    model = model_at(server)
    assert model.ask(PROMPT, Way).way == 1
    _, quoted, correction = server.requests[1]["messages"]
    assert quoted == {"role": "assistant", "content": '{"way": 7}'} and "way: Input should be" in correction["content"]
    assert model.usage == Usage(calls=1, invalid=1, input_tokens=200, output_tokens=20)


@pytest.mark.parametrize(
    ("response", "requests", "problem"),
    [
        (says("Left, I think."), 3, "no JSON object"),
        (says(None), 3, "empty"),
        (Response({"choices": []}), 3, "empty"),
        (says('{"wa', finish="length"), 3, "cut off"),
        (says(None, refusal="I can't."), 1, "refused"),
        (says("", finish="content_filter"), 1, "refused"),
        (fails(400, "Blocked.", code="content_policy_violation"), 1, "refused"),
        (fails(400, "Too many tokens.", code="context_length_exceeded"), 1, "too long"),
    ],
)
def test_asking_again_is_bounded_and_counted(serve, response, requests, problem):
    server = serve(then=response)
    # The second time is from the cache, except for what a mended server might answer.
    for sent in (requests, 2 * requests if problem in ("empty", "too long") else requests):
        model = model_at(server)
        with pytest.raises(ReplyError, match=problem):
            model.ask(PROMPT, Way)
        assert (len(server.requests), model.usage.invalid, model.usage.unanswered) == (sent, requests, 1)


def test_what_is_only_too_long_is_cut_and_not_asked_again(serve):
    class Brief(BaseModel):
        words: list[Annotated[str, Field(max_length=3)]] = Field(max_length=2)

    server = serve(says('{"words": ["kitchen", "hall", "den"]}'))
    assert model_at(server).ask(PROMPT, Brief).words == ["kit", "hal"]
    assert len(server.requests) == 1


def test_one_server_fault_does_not_cost_the_schema(serve, pauses):
    server = serve(fails(500, "Could not compile response_format."), then=RIGHT)
    model_at(server).ask(PROMPT, Way)
    assert [request["response_format"]["type"] for request in server.requests] == ["json_schema"] * 2


def test_a_reply_that_was_cut_off_gets_more_tokens(serve):
    server = serve(says("", finish="length"), RIGHT)
    model_at(server).ask(PROMPT, Way, max_tokens=50)
    assert [request["max_tokens"] for request in server.requests] == [50, 200]


def test_a_rejected_schema_gives_way_to_json_mode_and_then_to_none(serve):
    server = serve(*[fails(400, "This response_format type is unavailable.")] * 2, then=RIGHT)
    model = model_at(server)
    assert model.ask(PROMPT, Way).way == model.ask(Prompt("choose", "And now?"), Way).way == 1
    formats = [request.get("response_format", {}).get("type") for request in server.requests]
    assert formats == ["json_schema", "json_object", None, None]


def test_arguments_that_reasoning_models_reject_are_replaced(serve, caplog):
    server = serve(
        fails(
            400, "'max_tokens' is not supported. Use 'max_completion_tokens'.", "unsupported_parameter", "max_tokens"
        ),
        fails(400, "Only the default (1) is supported.", "unsupported_value", "temperature"),
    )
    model_at(server).ask(PROMPT, Way)
    assert server.requests[2].keys() == {"model", "messages", "response_format", "max_completion_tokens"}
    assert "does not take the temperature" in caplog.text


def test_waits_are_those_asked_for_or_else_grow(serve, pauses):
    server = serve(
        fails(500),
        fails(503),
        fails(429, Retry_After="7"),
        fails(429, retry_after_ms="250"),
        lambda request: fails(429, Retry_After=formatdate(time.time() + 100, usegmt=True)),
        fails(429, Retry_After="soon"),
        RIGHT,
    )
    assert model_at(server).ask(PROMPT, Way).way == 1
    for pause, (least, most) in zip(pauses, [(1, 1), (2, 2), (7, 7), (0.25, 0.25), (60, 100), (30, 30)], strict=True):
        assert least <= pause <= 1.25 * most


@pytest.mark.parametrize("fault", [SILENCE, HANG_UP, fails(408), Response({"error": {"message": "Upstream."}})])
def test_a_passing_fault_is_tried_again(serve, pauses, fault):
    model = model_at(serve(fault, then=RIGHT), timeout_s=0.5)
    assert model.ask(PROMPT, Way).way == 1
    assert pauses and model.usage.invalid == 0


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (fails(401, code="invalid_api_key"), r"refused the key .* \$OPENAI_API_KEY, which is not set"),
        (fails(403), "refused the key"),
        (fails(404, code="model_not_found"), "was not found"),
        (fails(429, code="insufficient_quota"), "no quota left"),
        (fails(429, Retry_After="3600"), "pause of 3600 s"),
        (fails(400, "Images are not supported."), "Images are not supported"),
        (Response("<html>Welcome</html>"), "not a chat completion"),
        (Response("", 307, {"Location": "/elsewhere"}), "HTTP 307"),
    ],
)
def test_a_lasting_fault_stops_at_the_first_request(serve, pauses, response, message):
    server = serve(then=response)
    with pytest.raises(ModelError, match=message):
        model_at(server).ask(PROMPT, Way)
    assert (len(server.requests), pauses) == (1, [])


def test_an_unreachable_server_stops_at_once(pauses):
    with pytest.raises(ModelError, match=r"Cannot reach openai/mock at http://127\.0\.0\.1"):
        open_model("openai/mock", base_url=f"http://127.0.0.1:{closed_port()}/v1").ask(PROMPT, Way)
    assert pauses == []


def test_a_rate_limit_that_never_lifts_stops(serve, pauses):
    server = serve(then=fails(429))
    with pytest.raises(ModelError, match="after 3 tries"):
        model_at(server, retries=2).ask(PROMPT, Way)
    assert len(server.requests) == 3


def test_outside_a_run_a_request_that_keeps_failing_is_a_model_error(serve, pauses):
    with pytest.raises(ModelError, match="failed 2 times"):
        model_at(serve(then=fails(503)), retries=1).ask(PROMPT, Way)


def test_the_money_set_aside_grows_with_what_the_server_counts(serve):
    costly = Response(RIGHT.body | {"usage": {"prompt_tokens": 10_000, "completion_tokens": 0}})
    model = model_at(serve(then=costly), ledger=Ledger(Path("spending.json"), 1.5), input_price=100, output_price=0)
    model.ask(PROMPT, Way)
    with pytest.raises(ModelError, match="could pass the cap"):
        model.ask(Prompt("choose", "Which now?"), Way)


def test_the_cache_tells_requests_apart_but_ignores_keys_and_timeouts(serve, monkeypatch):
    class Other(BaseModel):
        way: int

    server, elsewhere = serve(), serve()
    model_at(server).ask(PROMPT, Way)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    model_at(server, timeout_s=9, input_price=1, output_price=1).ask(PROMPT, Way)
    assert len(server.requests) == 1
    model_at(server).ask(PROMPT, Other)
    model_at(server, temperature=1).ask(PROMPT, Way)
    model_at(server, cache="none").ask(PROMPT, Way)
    open_model("openai/other", base_url=server.url).ask(PROMPT, Way)
    for shade in (1, 2):
        model_at(server).ask(Prompt("choose", PROMPT.text, (picture(shade),)), Way)
    model_at(elsewhere).ask(PROMPT, Way)
    assert (len(server.requests), len(elsewhere.requests)) == (7, 1)


def test_a_damaged_entry_is_fetched_again(serve):
    model = model_at(serve(LEFT, RIGHT, LEFT), cache="cache")
    model.ask(PROMPT, Way)
    [entry] = Path("cache").rglob("*.json")
    entry.write_bytes(entry.read_bytes()[:20])
    assert [model.ask(PROMPT, Way).way for _ in range(2)] == [1, 1]


def test_two_who_ask_at_once_get_the_same_reply(serve):
    both = Barrier(2, timeout=30)
    server = serve(*(lambda request, said=said: (both.wait(), said)[1] for said in (LEFT, RIGHT)))
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda model: model.ask(PROMPT, Way), [model_at(server), model_at(server)])
    assert first == second and len(server.requests) == 2


def test_a_request_that_timed_out_or_was_killed_counts_as_billed(serve, pauses):
    ledger = Ledger(Path("spending.json"), 10)
    server = serve(fails(500), HANG_UP, RIGHT)
    model_at(server, ledger=ledger, input_price=0, output_price=1e4).ask(PROMPT, Way, max_tokens=100)
    assert (ledger.read().requests, ledger.read().spent_usd) == (3, pytest.approx(0 + 1 + 0.1))
    ledger.hold(8, within_s=600)
    ledger.begin({})
    with pytest.raises(ModelError, match=r"cap of \$10: \$9.1000 is spent"):
        ledger.hold(1, within_s=600)


@pytest.mark.parametrize(
    "url", ["http://{at}/v1", "http://me:{key}@{at}/v1", "http://{at}/v1?key={key}", "http://{at}/{key}"]
)
def test_no_key_reaches_a_message_a_log_or_the_cache(serve, pauses, monkeypatch, caplog, url):
    caplog.set_level(logging.DEBUG)
    if "{key}" not in url:
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server = serve(
        fails(500, f"Trouble with {KEY}", X_Echo=KEY),
        says(f"Your key is {KEY}"),
        fails(401, f"Wrong key {KEY}, or sk-test-01****cdef"),
    )
    with pytest.raises(ModelError) as caught:
        open_model("openai/mock", base_url=url.format(at=server.address, key=KEY), cache="cache").ask(PROMPT, Way)
    basic = base64.b64encode(f"me:{KEY}".encode()).decode()
    assert any(secret in server.paths[0] + str(server.headers[0]) for secret in (KEY, basic))
    [entry] = Path("cache").rglob("*.json")
    written = "".join([*traceback.format_exception(caught.value), caplog.text, entry.read_text()])
    assert "HTTP Request" in written and "Your key is [hidden]" in written
    assert "sk-test" not in written and basic not in written and caught.value.__context__ is None


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("gpt", {}, "openai/NAME or hf/NAME"),
        ("openai/", {}, "openai/NAME or hf/NAME"),
        ("openai/mock", {"base_url": f"127.0.0.1/{KEY}"}, "not a web address"),
        ("openai/mock", {"base_url": f"http://127.0.0.1:{KEY}"}, "not a web address"),
        ("openai/mock", {"temprature": 1}, "Did you mean temperature"),
        ("openai/mock", {"reasks": "many"}, "reasks=many"),
        ("openai/mock", {"input_price": 1}, "go together"),
    ],
)
def test_mistakes_are_named(pauses, spec, options, message):
    with pytest.raises(InputError, match=message) as caught:
        open_model(spec, **options)
    assert KEY not in "".join(traceback.format_exception(caught.value))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("askway.models._open.find_spec", lambda module: None)
    with pytest.raises(InputError, match=r"pip install 'askway\[local\]'"):
        open_model("hf/any")
