import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from askway.cli._commands import app

PLUGINS_PAGE = Path(__file__).parents[2] / "docs" / "plugins.md"
QUICK = "run dialnav --agent random --guide none --limit 3"


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def askway(command, *more, status=0):
    result = CliRunner().invoke(app, [*command.split(), *map(str, more)], catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def printed_json(command, *more):
    return json.loads(askway(command, *more, "--json").stdout, parse_constant=pytest.fail)


def test_help_imports_nothing_heavy():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "askway", "--help"], capture_output=True, text=True
    )
    assert "compare" in shown.stdout
    assert not {"numpy", "scipy", "pydantic", "PIL", "jinja2", "numba", "gymnasium"} & set(shown.stderr.split())


def test_the_demo_prints_a_labelled_table_and_its_report(monkeypatch):
    monkeypatch.setattr("askway.cli._commands._DEMO_EPISODES", 2)
    monkeypatch.setattr("askway.cli._commands._DEMO_TOWN_EPISODES", 1)
    printed = askway("demo").stdout
    assert "SPL (%)" in printed
    assert "sight=labels  language=generated  model=rules" in printed
    assert "raised" not in printed
    report, picture = re.findall(r"^(?:Report|A house in 3D): (.*)", printed, re.MULTILINE)
    assert Path(report).is_file() and Path(report).parent.joinpath("town", "report.html").is_file()
    assert Path(picture).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("workers", [1, 2])
def test_a_plugin_beside_the_user_is_found_and_its_prints_stay_out_of_the_json(workers):
    Path("mine.py").write_text(
        "from askway.core import Stop\n"
        "class Noisy:\n"
        "    def reset(self, *, seed): print('hello')\n"
        "    def act(self, observation): return Stop()\n"
    )
    command = f"run dialnav --agent mine:Noisy --guide none --limit 3 --workers {workers} --json"
    done = subprocess.run([Path(sys.executable).with_name("askway"), *command.split()], capture_output=True, text=True)
    result = json.loads(done.stdout, parse_constant=pytest.fail)
    assert (result["task"], result["episodes"], result["errors"], result["metrics"]["tl"]) == ("dialnav", 3, 0, 0)
    assert done.stderr.count("hello") == 3


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run nothing", "no task named"),
        (f"{QUICK} --set steps", "KEY=VALUE"),
        (f"{QUICK} --set steps=1 --set steps=2", "Keep one"),
        (f"{QUICK} --set [bold]\x1b=1", "[bold]\\x1b"),
        (f"{QUICK} --weights w.bin", "takes no weights"),
        ("record vlnce --out made --weights w.bin", "collector takes no weights"),
        ("dataset open-loop made --agent constant --weights w.bin", "constant takes no weights"),
        ("dataset open-loop made --weights a --set weights=b", "Keep one"),
        (f"{QUICK} --model large", "openai/NAME or hf/NAME"),
        (f"{QUICK} --out broken.py", "Cannot write"),
        ("run dialnav --agent broken:Agent", "ZeroDivisionError"),
        ("run way --agent random", "Leave out --agent"),
        ("report nowhere", "not a run"),
        ("compare . .", "not a run"),
        ("score r2r p.json --episodes e.json --data .", "e.json"),
    ],
)
def test_a_mistake_exits_with_2_and_one_message(command, message):
    Path("broken.py").write_text("1 / 0")
    result = askway(command, status=2)
    assert result.stdout == ""
    assert len(result.stderr.splitlines()) == 1
    assert message in result.stderr


def test_runs_can_be_compared_reported_and_drawn():
    askway(f"{QUICK} --out a --repeats 2")
    askway("run dialnav --agent shortest --guide none --limit 3 --out b")
    assert printed_json("compare a b")["differences"]["sr"] > 0
    assert "privileged=agent" in askway("compare a b").stdout
    assert "seed SD" in askway("report a").stdout
    assert [run["agent"] for run in printed_json("report a b --to both.html")["runs"]] == ["random", "shortest"]
    askway("render map b --episode 0 --to map.svg")
    assert "m-door" in Path("map.svg").read_text().partition("</style>")[2]


def test_list_names_everything_with_its_settings():
    assert "steps=5" in askway("list").stdout
    assert {"dialnav", "r2r", "reverie", "ndh", "way"} <= {task["name"] for task in printed_json("list")["tasks"]}


def test_the_examples_in_the_manual_work():
    page = PLUGINS_PAGE.read_text(encoding="utf-8")
    for code, name in re.findall(r"```python\n(# (\w+\.py)\n.*?)```", page, re.DOTALL):
        Path(name).write_text(code)
    commands = re.findall(r"^askway ((?:run|check) .*)", page, re.MULTILINE)
    assert len(commands) >= 4
    for command in commands:
        assert "raised" not in askway(command).stdout


def test_runs_of_two_splits_export_as_one_submission_that_scores_the_same(shared_data):
    files = ["--episodes", shared_data / "golden/dialnav/cvdn_episodes.json.gz", "--data", shared_data]
    played = {
        split: printed_json(f"run dialnav --agent random --guide none --split {split} --out {split}", *files)
        for split in ("val_seen", "val_unseen")
    }
    askway("export val_seen val_unseen --to both.json")
    scored = printed_json("score dialnav both.json", *files)
    assert scored["episodes"] == 94 + 260
    for split, result in played.items():
        assert scored["splits"][split]["metrics"] == pytest.approx(result["metrics"])
    askway("export val_seen --to one.json")
    partly = askway("score dialnav one.json", *files)
    assert "94 episodes" in partly.stdout
    assert "val_unseen" in partly.stderr
