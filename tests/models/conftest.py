import sys
from pathlib import Path

import pytest

# `mocks` and `askers` are imported by tests and by worker processes, and `toys` has the task.
sys.path += [str(Path(__file__).parent), str(Path(__file__).parents[1] / "runs")]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def serve():
    """Starts mock servers on loopback."""
    pytest.importorskip("openai", reason="needs the extra: pip install 'askway[openai]'")
    from mocks import MockServer

    started = []

    def serve(*script, **options):
        started.append(MockServer(*script, **options))
        return started[-1]

    yield serve
    for server in started:
        server.stop()


@pytest.fixture
def pauses(monkeypatch):
    """The waits between tries, which are noted and not slept."""
    pytest.importorskip("openai", reason="needs the extra: pip install 'askway[openai]'")
    noted = []
    monkeypatch.setattr("askway.models._server.sleep", noted.append)
    return noted
