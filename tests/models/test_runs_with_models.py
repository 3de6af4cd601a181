"""Runs whose players ask a mock server."""

import json
import re
from pathlib import Path
from threading import Barrier

import numpy as np
import pytest
from mocks import by_prompt, closed_port, fails, says
from typer.testing import CliRunner

import askway
from askway.cli._commands import app
from askway.core import Step
from askway.geometry import Pose
from askway.models import ModelError
from askway.runs import result_table
from askway.runs._journal import MAX_JOURNAL_BYTES, JournalWriter, StoredJournal

# The mock counts 10 tokens out, so each request costs a cent.
PRICES = {"model.input_price": 0, "model.output_price": 1000}
COMMAND = "run toys:Ring --agent askers:Follower --limit 4 --out run --model openai/mock"


def run(server=None, **options):
    served = {"model": "openai/mock", "base_url": server.url} if server else {}
    return askway.run("toys:Ring", **{"agent": "askers:Follower", "limit": 8, "out": "run", **served, **options})


def episodes(folder="run"):
    return Path(folder, "episodes.jsonl").read_text()


def page_details(file="run/report.html"):
    return [json.loads(each) for each in re.findall(r'id="e\d+">(.*?)</script>', Path(file).read_text())]


def test_a_run_counts_and_a_repeated_one_makes_no_request(serve, caplog):
    server = serve()
    first = run(server, settings=PRICES, concurrency=1)
    assert first.labels["model"] == "openai/mock" and "vision_model" not in first.labels
    counts = {"calls": 16, "invalid": 0, "unanswered": 0, "input_tokens": 1600, "output_tokens": 160, "cost_usd": 0.16}
    assert first.to_dict()["usage"] == pytest.approx(counts | {"requests": 16, "spent_usd": 0.16})
    assert "first 3 episodes, all 8 need about 16 calls" in caplog.text and "cost $0.1600" in caplog.text
    again = run(server, settings=PRICES, out="again")
    assert again.to_dict()["usage"] == pytest.approx(counts | {"requests": 0, "spent_usd": 0})
    assert len(server.requests) == 16 and episodes() == episodes("again")


@pytest.mark.parametrize(("workers", "concurrency"), [(1, 4), (2, 2)])
def test_episodes_wait_at_once_and_play_as_they_would_alone(serve, workers, concurrency):
    together = Barrier(4, timeout=120)
    server = serve(*[lambda request: (together.wait(), by_prompt(request))[1]] * 4)
    options = {"settings": {"model.cache": "none"}, "guide": "askers:Oracle"}
    assert run(server, workers=workers, concurrency=concurrency, **options).errors == 0
    run(server, concurrency=1, out="alone", **options)
    assert not together.broken and episodes() == episodes("alone") and len(server.requests) == 48
    assert page_details() == page_details("alone/report.html")


def test_only_the_episode_that_kills_its_worker_is_blamed(serve):
    result = run(serve(), workers=2, concurrency=3, limit=6, settings={"dies_in": "3"})
    assert [each["id"] for each in map(json.loads, episodes().splitlines()) if "error" in each] == ["3"]
    assert result.episodes == 6


def test_the_cap_holds_across_workers_and_resumptions(serve):
    server = serve()
    for workers in (2, 1):
        with pytest.raises(ModelError, match=r"cap of \$0.125.*Raise --max-cost"):
            run(server, settings=PRICES, max_cost=0.125, workers=workers, concurrency=2, limit=10)
        assert len(server.requests) == 12
    [stopped] = askway.report("run")
    assert stopped.unplayed and (stopped.usage.spent_usd, stopped.usage.estimate_usd) == pytest.approx((0.12, 0.2))
    finished = run(server, settings=PRICES, max_cost=1, limit=10)
    assert finished.unplayed == 0 and finished.usage.spent_usd == pytest.approx(0.01 * len(server.requests))


@pytest.mark.parametrize("deaf", [False, True])
def test_a_wrong_key_stops_the_run_even_if_the_player_catches_everything(serve, deaf):
    server = serve(*[by_prompt] * 5, then=fails(401))
    with pytest.raises(ModelError, match=r"refused the key.*\n.*2 of 8 episodes done"):
        run(server, concurrency=1, settings={"deaf": deaf})
    assert len(server.requests) == 6 and len(episodes().splitlines()) == 2
    server.then = by_prompt
    assert run(server, settings={"deaf": deaf}).errors == 0 and len(server.requests) == 17


def test_an_unreachable_server_is_one_message(pauses):
    done = CliRunner().invoke(app, f"{COMMAND} --base-url http://me:hunter2hunter2@127.0.0.1:{closed_port()}/v1")
    assert done.exit_code == 2 and done.stderr.count("error: Cannot reach") == 1
    assert "hunter2" not in done.output and episodes() == ""


def test_a_failing_request_fails_its_episode_and_three_in_a_row_stop_the_run(serve, pauses):
    server = serve(fails(500), fails(500))
    settings = {"model.retries": 1, "deaf": True}
    assert run(server, concurrency=1, settings=settings).errors == 1 and "failed 2 times (HTTP 500" in episodes()
    assert run(server, settings=settings).errors == 0
    with pytest.raises(ModelError, match="keeps failing"):
        run(serve(then=fails(500)), concurrency=1, settings=settings, out="down")


def test_invalid_replies_are_counted_everywhere(serve):
    server = serve(*[says("No idea.")] * 4)
    done = CliRunner().invoke(app, f"{COMMAND} --base-url {server.url} --concurrency 1 --json")
    usage = json.loads(done.stdout)["usage"]
    assert (usage["calls"], usage["invalid"], usage["unanswered"]) == (7, 4, 1) and "cost_usd" not in usage
    notes = " ".join(result_table(askway.report("run")[0]).notes)
    assert "invalid replies 4" in notes and "1 of 7 calls to a model ended with no valid reply" in notes
    assert "invalid replies <b>4</b>" in Path("run/report.html").read_text()


def test_each_server_gets_only_its_own_key_and_no_file_has_either(serve, monkeypatch):
    planner, vision = serve(says("Hello sk-planner-secret")), serve(says("Hello sk-vision-secret"))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-planner-secret")
    options = {"vision_model": "OpenAI/Eyes", "vision_base_url": vision.url, "limit": 1}
    options["settings"] = {"looks": True, "model.cache": "none"}
    monkeypatch.setenv("ASKWAY_VISION_API_KEY", "sk-vision-secret")
    assert run(planner, **options).labels["vision_model"] == "openai/Eyes"
    assert json.loads(Path("run/run.json").read_text())["settings"]["vision_model"] == "openai/Eyes"
    assert not any(b"-secret" in file.read_bytes() for file in Path().rglob("*") if file.is_file())
    monkeypatch.delenv("ASKWAY_VISION_API_KEY")
    run(planner, out="keyless", **options)
    assert {each["Authorization"] for each in planner.headers} == {"Bearer sk-planner-secret"}
    assert {each["Authorization"] for each in vision.headers} == {"Bearer sk-vision-secret", "Bearer none"}
    assert {each["model"] for each in vision.requests} == {"Eyes"}


def test_sampling_follows_the_seed_and_is_part_of_the_run(serve):
    server = serve()
    run(server, limit=1, repeats=2, settings={"model.temperature": 0.7})
    assert len(server.requests) == 4 and len({request["seed"] for request in server.requests}) == 2
    with pytest.raises(askway.InputError, match=r"model\.temperature was 0\.7"):
        run(server, limit=1, repeats=2)


def test_parts_get_the_models_and_a_model_that_nobody_keeps_is_refused(serve):
    server = serve()
    assert run(server, agent="askers:Delegator", limit=1).usage.calls == 2
    for options in ({"agent": "toys:Wanderer"}, {"agent": "askers:Delegator", "settings": {"part": "toys:Wanderer"}}):
        with pytest.raises(askway.InputError, match="so rules would play"):
            run(server, out="refused", **options)
    with pytest.raises(askway.InputError, match="so rules would play"):
        run(server, out="refused", agent="scout", guide="none")
    assert not Path("refused").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "rules"}, "No model would use --base-url"),
        ({"model": "rules", "base_url": None, "settings": PRICES}, "needs a model"),
        ({"max_cost": 1}, "model.input_price"),
        ({"max_cost": 1, "settings": PRICES, "vision_model": "openai/eyes"}, "vision.input_price"),
        ({"max_cost": float("nan"), "settings": PRICES}, "0 or more dollars"),
        ({"concurrency": 0}, "--concurrency must be"),
        ({"settings": {"models": "x"}}, "no setting 'models'"),
    ],
)
def test_mistakes_are_found_before_any_request(serve, options, message):
    with pytest.raises(askway.InputError, match=message):
        run(server := serve(), **options)
    assert server.requests == []


def test_the_report_has_each_decisions_notes_prompts_replies_and_choice(serve):
    run(serve(says("Hmm."), then=says('{"way": 1}')), guide="askers:Oracle", limit=1, settings={"looks": True})
    [details] = page_details()
    answer, first, second = details["journal"]["pages"]
    assert [(entry["player"], entry["title"]) for entry in answer["entries"]] == [("guide", "answer")]
    assert answer["entries"][0]["replies"] == [
        {"text": "Hmm.", "problem": "it holds no JSON object"},
        {"text": '{"way": 1}'},
    ]
    assert (first["decision"], second["decision"]) == (0, 1) and first["choice"].startswith("Go to ")
    note, look, choose = second["entries"]
    assert note["text"].endswith("</script><b>") and note["images"] == look["images"] == [1]
    assert choose["model"] == "openai/mock" and choose["text"].startswith("Find it. 0, move 2")


def test_rules_keep_a_journal_too_and_any_episodes_can_be_read(monkeypatch):
    assert run(frames=3, limit=4).usage is None
    files = sorted(Path("run/journal").iterdir())
    assert ["journal" in each for each in page_details()] == [True, True, True, False]
    files[0].write_text('{"format": 2}')
    monkeypatch.setattr("askway.runs._report._MAX_JOURNAL_BYTES", files[1].stat().st_size + 100)
    askway.report("run")
    damaged, shown, left_out, _ = (each.get("journal") for each in page_details())
    assert (damaged, len(shown["pages"]), left_out) == ("damaged", 2, "left out")
    askway.report("run", episode=2, to="one.html")
    assert [len(each["journal"]["pages"]) for each in page_details("one.html")] == [2]


def test_a_journal_keeps_to_its_limit_and_says_what_it_lacks():
    writer, noise = JournalWriter(), np.random.default_rng(0)
    for _ in range(250):
        writer.note("agent", "long", "é\ud800" * 20_000, [noise.integers(0, 256, (256, 256, 3), np.uint8)])
        writer.chose(Step.FORWARD, Pose())
    stored = writer.finish()
    journal = StoredJournal.model_validate_json(stored)
    assert len(stored) <= MAX_JOURNAL_BYTES and len(journal.pages) + journal.dropped == 250 > len(journal.pages)


def test_the_example_in_the_manual_works(serve, monkeypatch, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "models.md").read_text(encoding="utf-8")
    Path("my_planner.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    monkeypatch.syspath_prepend(tmp_path)
    result = run(serve(), agent="my_planner:Planner", limit=1)
    assert (result.errors, result.usage.calls) == (0, 6)


def test_an_agents_task_defaults_yield_to_the_user():
    def words(folder, **settings):
        run(agent="askers:Particular", limit=1, out=folder, settings=settings)
        record = json.loads(episodes(folder))
        return record["instruction"], record["trajectory"]["dialog"][0]["question"]

    assert words("default") == ("Come here. 0", "Mine.")
    assert json.loads(Path("default/run.json").read_text())["settings"]["task_defaults"] == {"words": "Come here."}
    assert words("set", words="Both.") == ("Both. 0", "Both.")
