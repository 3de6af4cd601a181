import json
import runpy
import sys
from pathlib import Path

import pytest
from mocks import MockServer

import askway

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    def play(name, *arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.syspath_prepend(EXAMPLES)
        # The manual has a module of this name too.
        monkeypatch.delitem(sys.modules, "my_agent", raising=False)
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        sys.modules.pop("my_agent", None)
        return capsys.readouterr().out

    return play


def test_an_agent_of_thirty_lines_is_evaluated_compared_drawn_and_exported(play):
    said = play("evaluate.py")
    assert "It keeps the rules: True" in said and "Scout leads by 0." in said
    assert len((EXAMPLES / "my_agent.py").read_text().splitlines()) <= 30
    assert len(json.loads(Path("submission.json").read_text())) == 20 and "<svg" in Path("figure.svg").read_text()


def test_a_model_server_is_attached(play):
    pytest.importorskip("openai", reason="needs the extra: pip install 'askway[openai]'")
    server = MockServer()
    try:
        play("model_server.py", "any", server.url)
    finally:
        server.stop()
    (result,) = askway.report("runs/model")
    assert result.errors == 0 and result.metrics["tl"] > 0 and "0: stop here" in json.dumps(server.requests[0])


def test_a_mesh_is_drawn_and_played_in(play):
    play("own_mesh.py")
    (result,) = askway.report("runs/flat")
    assert result.errors == 0 and result.metrics["tl"] > 2 and Path("flat.png").exists()
