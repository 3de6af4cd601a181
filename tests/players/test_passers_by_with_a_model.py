import json
import sys
from pathlib import Path

import pytest
from fakes import Notes
from pavement import EXACT, ask, briefed, ladder

from askway.geometry import Pose
from askway.guides import NO_ANSWER
from askway.language.streets import read_street_directions
from askway.models import Models, open_model

sys.path.append(str(Path(__file__).parents[1] / "models"))


@pytest.fixture
def with_model():
    """Builds a guide whose model is a mock server on loopback, which gives these replies."""
    pytest.importorskip("openai", reason="needs the extra: pip install 'askway[openai]'")
    from mocks import MockServer, says

    servers = []

    def build(*replies, **rates):
        *first, last = (says(json.dumps({"directions": each})) for each in replies)
        servers.append(server := MockServer(*first, then=last))
        models = Models(planner=open_model("openai/mock", base_url=server.url), journal=Notes())
        return briefed(ladder(), models=models, **(EXACT | rates)), server, models.journal

    yield build
    for server in servers:
        server.stop()


TRUE_WAY = "Keep straight on, dear, and take the first right. It's on your left."


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (TRUE_WAY.replace("first right", "first left"), "to the right"),
        (TRUE_WAY.replace("first right", "second right"), "through one junction"),
        (TRUE_WAY.replace("dear", "past the fountain"), "leave out fountain"),
        (TRUE_WAY.replace("your left", "your right"), "on the left"),
    ],
)
def test_a_models_mistake_is_sent_back(with_model, reply, advice):
    guide, server, _ = with_model(reply, TRUE_WAY)
    assert ask(guide, Pose(5, 15)) == TRUE_WAY
    assert "Turn right onto Oak Road" in json.dumps(server.requests[0]["messages"])
    assert advice in json.dumps(server.requests[1]["messages"][-1])


def test_a_model_that_stays_wrong_gives_no_answer(with_model):
    guide, _, notes = with_model("Turn around.")
    assert ask(guide, Pose(5, 15)) == NO_ANSWER
    assert [title for title, *_ in notes] == ["The model wrote no answer"]
    assert not read_street_directions(NO_ANSWER).knows


def test_a_model_is_told_only_what_a_vague_person_remembers(with_model):
    vague = "Go straight on to the second junction, and it's somewhere round there."
    guide, server, _ = with_model(TRUE_WAY, vague, vague_rate=1)
    assert ask(guide, Pose(5, 15)) == vague
    assert "Oak Road" not in json.dumps(server.requests[0]["messages"])
