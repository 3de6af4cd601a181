import json
from contextlib import ExitStack
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """Work in an empty folder, without the developer's token."""
    pytest.importorskip("websockets", reason="needs the extra: pip install 'askway[bridge]'")
    monkeypatch.syspath_prepend(Path(__file__).parent)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ASKWAY_BRIDGE_TOKEN", raising=False)


@pytest.fixture
def peers(workplace):
    import bridge_peers

    return bridge_peers


@pytest.fixture
def opened():
    """Enters a server or a client, until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def serve(workplace, opened):
    from askway.bridge import serve_agent

    return lambda agent, **options: opened(serve_agent(agent, port=0, **options))


@pytest.fixture
def records():
    return lambda folder: [json.loads(line) for line in Path(folder, "episodes.jsonl").read_text().splitlines()]
