import json
import math
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

import askway
from askway.agents.scout import NO_QUESTION
from askway.cli._commands import app
from askway.core import Answer, Ask, Stop
from askway.models import ReplyError

QUESTION = "I see a red sofa by a window. Where now?"
ANSWER = "Go up the stairs and turn left."
SAME = {"q": QUESTION, "a": ANSWER}
HALF = {"q": "I see a red sofa, two lamps and one desk.", "a": "Wait."}


class Asker:
    def __init__(self, text: str = QUESTION):
        self._text = text

    def reset(self, *, seed):
        pass

    def act(self, observation):
        return Ask(self._text) if observation.can_ask and not observation.dialog else Stop()


class Teller:
    def reset(self, briefing, *, seed):
        pass

    def answer(self, question):
        return Answer(ANSWER)


class Rater:
    name = "rater"

    def __init__(self, marks):
        self._marks, self.asked = marks, 0

    def ask(self, prompt, reply, *, max_tokens=400):
        self.asked += 1
        for text, mark in self._marks.items():
            if text in prompt.text:
                return reply(fluency=mark)
        raise ReplyError("no mark")


@pytest.fixture
def play(tmp_path):
    """Play one segment for each human turn, each in a house of its own."""
    pytest.importorskip("pycocoevalcap", reason="needs askway[text]")

    def play(*turns, splits=("val_seen",), repeats=1, **settings):
        houses = [f"house{number}" for number in range(len(turns))]
        places = [
            {
                "image_id": name,
                "pose": [1, 0, 0, x, 0, 1, 0, 0, 0, 0, 1, 1.5, 0, 0, 0, 1],
                "included": True,
                "unobstructed": [name != other for other in "ab"],
            }
            for x, name in enumerate("ab")
        ]
        captions = {name: ["down: a rug\nmiddle: a sofa\ntop: a lamp"] * 8 for name in "ab"}
        for folder, ending, value in (("connectivity", "_connectivity", places), ("observations_list", "", captions)):
            (tmp_path / folder).mkdir()
            for house in houses:
                (tmp_path / folder / f"{house}{ending}.json").write_text(json.dumps(value))
        common = {"target": "lamp", "start_pano": "a", "end_panos": ["b"]}
        segments = [
            common | turn | {"instr_id": f"{n}_1", "scan": houses[n], "split": splits[n % len(splits)]}
            for n, turn in enumerate(turns)
        ]
        (file := tmp_path / "segments.json").write_text(json.dumps(segments))
        chosen = {"episodes": file, "data": tmp_path, "settings": {"respeak": "alone"} | settings, "repeats": repeats}
        return askway.run("dialnav", agent=Asker, guide=Teller, out=tmp_path / "run", **chosen).folder

    return play


@pytest.mark.parametrize("repeats", [1, 2])
def test_compares_each_side_with_its_human(play, repeats):
    judgement = askway.judge(play(SAME, HALF, repeats=repeats))
    # Both human questions have 10 words, and the second shares only its first 5 with the one that is asked.
    assert judgement.metrics["q_bleu4"] == pytest.approx((15 / 20 * 13 / 18 * 11 / 16 * 9 / 14) ** 0.25)
    assert judgement.metrics["q_rouge_l"] == pytest.approx((1 + 0.5) / 2)
    assert (judgement.metrics["a_rouge_l"], judgement.metrics["a_cider"]) == pytest.approx((0.5, 5))
    assert "qf" not in judgement.metrics
    assert (judgement.episodes, judgement.counts["turns"]) == (2, 2 * repeats)


def test_bleus_interval_leaves_out_each_house(play):
    judgement = askway.judge(play(*[SAME] * 5, HALF))
    without_a_same = (45 / 50 * 40 / 45 * 35 / 40 * 30 / 35) ** 0.25
    error = math.sqrt(5 * (5 / 36) * (1 - without_a_same) ** 2)
    assert judgement.intervals["q_bleu4"] == pytest.approx((judgement.metrics["q_bleu4"] - 2.570582 * error, 1))
    assert all(low <= judgement.metrics[key] <= high for key, (low, high) in judgement.intervals.items())


def test_each_split_has_its_own_figures(play):
    splits = askway.judge(play(SAME, HALF, splits=("val_seen", "val_unseen"))).splits
    assert {name: each.metrics["a_rouge_l"] for name, each in splits.items()} == {"val_seen": 1, "val_unseen": 0}


def test_marks_questions_and_answers_apart_and_each_text_once(play):
    rater = Rater({QUESTION: 4, ANSWER: 9})
    judgement = askway.judge(play(SAME, HALF, respeak="in_context"), model=rater)
    assert (judgement.metrics["qf"], judgement.metrics["af"], rater.asked) == (4, 9, 2)
    assert judgement.labels["judge"] == "rater"


def test_failures_are_counted_and_not_marked(play):
    judgement = askway.judge(play(SAME, HALF, text=NO_QUESTION), model=Rater({NO_QUESTION: 10}))
    assert not {"qf", "af"} & set(judgement.metrics)
    assert (judgement.counts["unwritten"], judgement.counts["unrated"]) == (2, 2)


def test_a_silent_episode_scores_nothing(play):
    # Asker says nothing where it is given a dialog.
    later = SAME | {"_chat_idx": 2, "_full_dialog": [HALF, SAME]}
    judgement = askway.judge(play(SAME, later, respeak="in_context"))
    assert (judgement.metrics["q_rouge_l"], judgement.counts["unasked"]) == (0.5, 1)


def test_finds_moved_episodes_and_refuses_changed_ones(play, tmp_path):
    run = play(SAME)
    moved = (tmp_path / "segments.json").rename(tmp_path / "moved.json")
    with pytest.raises(askway.InputError, match="which is gone"):
        askway.judge(run)
    assert askway.judge(run, episodes=moved).metrics["q_rouge_l"] == 1
    moved.write_text(moved.read_text().replace("red", "blue"))
    with pytest.raises(askway.InputError, match="does not hold the episodes"):
        askway.judge(run, episodes=moved)


def test_a_run_with_no_dialog_is_refused(play):
    with pytest.raises(askway.InputError, match="Nothing was said"):
        askway.judge(play(SAME, respeak="no"), model=Rater({}))


def test_a_missing_extra_is_found_before_the_model_is_asked(play, monkeypatch):
    run, rater = play(SAME), Rater({})
    monkeypatch.setitem(sys.modules, "pycocoevalcap.bleu.bleu", None)
    with pytest.raises(askway.InputError, match=r"askway\[text\]"):
        askway.judge(run, model=rater)
    assert not rater.asked


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "For fluency, give --model"),
        (["--model", "rules"], "For fluency, give --model"),
        (["--model", "gpt"], "There is no model"),
        (["--set", "threshold=1"], "has no setting 'threshold'"),
        (["--concurrency", "0"], "must be from 1"),
    ],
)
def test_the_command_names_a_mistake(play, options, message):
    result = CliRunner().invoke(app, ["judge", str(play({}, respeak="no")), *options])
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.fixture
def server(tmp_path, monkeypatch):
    """It marks questions 7 and answers 3, under the status in `server.status`."""
    pytest.importorskip("openai", reason="needs askway[openai]")
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    monkeypatch.setenv("ASKWAY_CACHE", str(tmp_path / "cache"))

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            served.heard.append(text := self.rfile.read(int(self.headers["Content-Length"])).decode())
            message = {"content": json.dumps({"fluency": 7 if QUESTION in text else 3})}
            body = json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode()
            self.send_response(served.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.heard, served.status = [], 200
        served.options = ["--model", "openai/judge", "--base-url", f"http://127.0.0.1:{served.server_port}/v1"]
        threading.Thread(target=served.serve_forever, daemon=True).start()
        yield served
        served.shutdown()


def test_the_command_asks_a_server_once(play, server):
    command = ["judge", str(play(SAME, HALF)), *server.options]
    metrics = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)["metrics"]
    assert (metrics["qf"], metrics["af"], metrics["a_rouge_l"]) == (7, 3, 0.5)
    table = CliRunner().invoke(app, command).stdout
    assert "7.00 (7.00 to 7.00)" in table
    assert "judge=openai/judge" in table
    assert "The judge: 2 calls" in " ".join(table.split())
    assert len(server.heard) == 2


def test_the_cap_stops_the_judge(play, server):
    prices = ["--set", "model.input_price=1000", "--set", "model.output_price=1000"]
    result = CliRunner().invoke(app, ["judge", str(play(SAME)), *server.options, *prices, "--max-cost", "0.01"])
    assert (result.exit_code, server.heard) == (2, [])
    assert "Raise --max-cost" in result.stderr


def test_a_failing_server_gives_one_message(play, server):
    server.status = 500
    result = CliRunner().invoke(app, ["judge", str(play(SAME)), *server.options, "--set", "model.retries=0"])
    assert result.exit_code == 2
    assert "failed" in result.stderr
