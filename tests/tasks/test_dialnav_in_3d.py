import json

import pytest
from repeating import Repeating

import askway
from askway.agents import AGENTS
from askway.core import Ask, InputError, Step, Stop, configure, load_plugin
from askway.guides import GUIDES
from askway.tasks import TASKS


def dialnav(**settings):
    return configure(load_plugin("task", "dialnav", TASKS), settings)


@pytest.fixture(scope="module")
def task():
    return dialnav(world="3d")


@pytest.fixture(scope="module")
def episode(task):
    return task.generate(seed=0, count=1).episodes[0]


class AskingExpert:
    """Follows the expert, and every 30 steps says what it sees."""

    def reset(self, *, seed):
        self.seen = []

    def reveal(self, expert):
        self._expert = expert

    def act(self, observation):
        self.seen.append(observation.sight.labels)
        if observation.can_ask and observation.decisions_left % 30 == 20:
            return Ask(f"I see a {' and a '.join(label.name for label in observation.sight.labels[:5])}. Where now?")
        return self._expert()


def test_the_episodes_are_those_of_the_graph(episode):
    assert dialnav().generate(seed=0, count=1).episodes == (episode,)


@pytest.mark.parametrize("guide", ["remote", "omniscient"])
def test_a_walk_with_dialog_succeeds_and_is_a_valid_submission(task, episode, tmp_path, guide):
    agent = AskingExpert()
    trajectory = task.play(episode, agent, load_plugin("guide", guide, GUIDES)(), seed=0)
    scores = task.measure(episode, trajectory)
    assert (scores["sr"], scores["ne"]) == (1, 0) and scores["spl"] > 0.9 and scores["dtc"] >= 2
    assert all(turn.answer for turn in trajectory.dialog)
    assert all(label.key is None for labels in agent.seen for label in labels)
    if guide == "omniscient":
        assert max(scores["le"], default=0) < 2.5

    (file := tmp_path / "submit.json").write_text(json.dumps(task.submission([(episode, trajectory)])))
    on_graph = dialnav()
    again = on_graph.measure(episode, *on_graph.read_predictions(file, [episode]))
    assert (again["sr"], again["dtc"]) == (1, scores["dtc"])


def test_split_knowledge_hides_some_things_from_the_navigator(task, episode):
    def names(task):
        world = task.world(episode, seed=0)
        return [label.name for _ in range(24) for label in world.step(Step.LEFT).sight.labels]

    shared = dialnav(world="3d", knowledge="shared")
    shared._venues = task._venues
    assert 0 < len(names(task)) < len(names(shared))


def test_it_is_no_success_to_stay_away_or_never_to_stop(task, episode):
    scores = task.measure(episode, task.play(episode, Repeating(Stop()), None, seed=0))
    assert (scores["sr"], scores["osr"], scores["gp"]) == (0, 0, 0) and scores["ne"] > 5
    walk = task.play(episode, load_plugin("agent", "shortest", AGENTS)(), None, seed=0)
    scores = task.measure(episode, type(walk)(walk.path, stopped=False))
    assert (scores["sr"], scores["osr"]) == (0, 1)


def test_a_run_is_reported_and_exported(tmp_path):
    run = askway.run("dialnav", agent="shortest", settings={"world": "3d"}, limit=1, out=tmp_path / "run")
    assert (run.errors, run.metrics["sr"], run.labels["world"]) == (0, 1, "3d") and run.report.is_file()
    assert len(json.loads(askway.export(run.folder, to=tmp_path / "out.json").read_text())["generated"]) == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"label_noise": 0.1}, "label_noise is for a 3D world"),
        ({"sight": "pixels"}, "pixels is for a 3D world"),
        ({"world": "3d", "sight": "captions"}, "no captions"),
    ],
)
def test_settings_of_the_other_world_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        dialnav(**settings)
