import gzip
import json
import math

import pytest

import askway
from askway import InputError
from askway.core import Step, Stop

# The taut way from S to G: a tangent to each corner of the wall's end, an arc of the body's radius, and the end.
SHORTEST_M = 2 * (math.sqrt(0.95**2 + 3.5**2 - 0.1**2) + 0.1 * 1.333) + 0.1
ROUND_THE_WALL = (4, 1), (4, 5), (6, 5), (6, 1)


def states(positions, *, stop=True):
    walk = [{"position": position, "heading": 0.0, "stop": False} for position in positions]
    return walk + [walk[-1] | {"stop": True}] * stop


@pytest.fixture
def score(split, record, steps, tmp_path):
    def score(predictions):
        file = tmp_path / "predictions.json"
        file.write_text(predictions if isinstance(predictions, str) else json.dumps(predictions))
        return askway.score("vlnce", file, **split(record(), gt={1: steps(*ROUND_THE_WALL)})).metrics

    return score


def test_the_reference_path_scores_by_the_definitions(score, steps):
    expected = {"sr": 1, "osr": 1, "ne": 0, "one": 0, "tl": 10, "spl": SHORTEST_M / 10, "ndtw": 1, "sdtw": 1}
    assert score({1: states(steps(*ROUND_THE_WALL))}) == pytest.approx(expected, abs=0.01)


def test_distance_to_the_goal_goes_round_walls_and_ndtw_does_not(score, steps):
    metrics = score({1: states(steps((4, 1)))})
    assert (metrics["sr"], metrics["osr"], metrics["tl"]) == (0, 0, 0)
    assert metrics["ne"] == pytest.approx(SHORTEST_M, rel=0.015)
    reference = steps(*ROUND_THE_WALL)
    dtw_m = sum(math.dist(each, reference[0]) for each in reference)
    assert metrics["ndtw"] == pytest.approx(math.exp(-dtw_m / (3 * len(reference))))


@pytest.mark.parametrize(
    ("rest", "stop", "sr", "osr"),
    [
        ([(6, 3.95)], True, 1, 1),
        ([(6, 4.05)], True, 0, 0),
        ([(6, 1)], False, 0, 1),
        ([(6, 1), (9.5, 1)], True, 0, 1),
    ],
)
def test_success_is_stopping_within_three_metres(score, steps, rest, stop, sr, osr):
    metrics = score({1: states(steps(*ROUND_THE_WALL[:3], *rest), stop=stop)})
    assert (metrics["sr"], metrics["osr"]) == (sr, osr)
    assert metrics["sdtw"] == sr * metrics["ndtw"] and (metrics["spl"] > 0) == sr


def test_turning_on_the_spot_is_free(score, steps):
    walk = steps((4, 1), (3, 3))
    assert score({1: states(walk)}) == score({1: states([each for each in walk for _ in range(3)])})


def test_a_path_that_ends_off_the_floor_is_measured_back_to_it(score, steps):
    assert score({1: states(steps(*ROUND_THE_WALL, (6, -1)))})["ne"] == pytest.approx(2, abs=0.4)


def test_scoring_warns_where_the_mesh_gives_another_walk_than_the_file(split, record, steps, tmp_path, caplog):
    (file := tmp_path / "predictions.json").write_text(json.dumps({1: states(steps((4, 1)))}))
    assert "ndtw" not in askway.score("vlnce", file, **split(record(info={"geodesic_distance": 2}))).metrics
    assert "no nDTW" in caplog.text and "off the file's geodesic_distance" in caplog.text


def test_faulty_predictions_are_named(score, steps):
    walk = steps(*ROUND_THE_WALL)
    for predictions, message in [
        ({2: states(walk)}, "missing 1 of 1 episodes: 1"),
        ({1: states(walk[8:])}, r"episode 1: wrong start.*\[4\.00, 0\.00, -1\.00\]"),
        ({1: states([walk[0], walk[-1]])}, r"episode 1: the path jumps 2\.00 m"),
        ({1: states(walk[:2]) + states(walk[2:])}, "moves after it has stopped"),
        ({1: []}, "at least 1"),
        (f"{json.dumps({'instruction_id': 1, 'path': walk})}\n" * 2, "id 1 twice"),
        (f"{json.dumps({'instruction_id': 1, 'path': walk})}\n{{", "line 2"),
        ([{"instr_id": "1_0", "trajectory": []}], "holds r2r predictions"),
    ]:
        with pytest.raises(InputError, match=message):
            score(predictions)


class LeftThenForward:
    def reset(self, *, seed):
        self._actions = [Stop(), Step.FORWARD, Step.LEFT]

    def act(self, observation):
        return self._actions.pop()


def test_a_submission_is_in_habitats_frame(split, record, tmp_path):
    run = askway.run("vlnce", **split(record()), agent=LeftThenForward, frames=0, out=tmp_path / "run")
    walk = json.loads(askway.export(run.folder, to=tmp_path / "out.json").read_text())["1"]
    turn = math.radians(15)
    assert [state["heading"] for state in walk] == pytest.approx([0, turn, turn, turn])
    assert [state["stop"] for state in walk] == [False, False, False, True]
    assert walk[-1]["position"] == pytest.approx([4 - 0.25 * math.sin(turn), 0, -1 - 0.25 * math.cos(turn)], abs=1e-4)
    assert run.metrics["steps"] == 3


@pytest.mark.parametrize("settings", [{}, {"actuation_noise": 0.3}, {"max_decisions": 45}])
def test_an_r2r_run_scores_the_same_after_export(split, record, steps, tmp_path, settings):
    gt = {1: steps(*ROUND_THE_WALL), 2: steps((9, 5), (2, 5))}
    files = split(record(), record(2, start=(9, 5), goal=(2, 5)), gt=gt)
    run = askway.run("vlnce", **files, agent="shortest", settings=settings, frames=0, out=tmp_path / "run")
    scored = askway.score("vlnce", askway.export(run.folder, to=tmp_path / "out.json"), **files)
    assert scored.metrics == pytest.approx({key: run.metrics[key] for key in scored.metrics})
    assert (run.errors, run.metrics["osr"], run.labels["language"]) == (0, 1, "human")
    assert run.metrics["sr"] == (0.5 if "max_decisions" in settings else 1)


def test_an_rxr_run_scores_the_same_after_export(split, record, tmp_path):
    records = record(1, rxr=(10, "en-US"), start=(2, 1), goal=(3, 3)), record(2, rxr=(9, "te-IN"), goal=(3, 2))
    files = split(*records, name="val_unseen_guide")
    run = askway.run("vlnce", **files, agent="shortest", frames=0, out=tmp_path / "run")
    file = askway.export(run.folder, to=tmp_path / "out.jsonl.gz")
    lines = [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]
    assert [line["instruction_id"] for line in lines] == [9, 10]
    assert all(len(set(map(tuple, line["path"]))) == len(line["path"]) > 4 for line in lines)
    scored = askway.score("vlnce", file, **files)
    assert scored.metrics == pytest.approx({key: run.metrics[key] for key in scored.metrics})
    assert (run.metrics["sr"], run.labels["preset"]) == (1, "rxr")


def test_a_split_without_goals_is_played_and_exported(split, record, tmp_path):
    files = split(record(goal=None), name="test")
    run = askway.run("vlnce", **files, agent="random", frames=0, out=tmp_path / "run")
    assert (run.errors, run.metrics) == (0, {})
    assert json.loads(askway.export(run.folder, to=tmp_path / "out.json").read_text())["1"][-1]["stop"]


def test_noisy_runs_depend_on_the_seed_and_not_on_the_workers(split, record, tmp_path):
    class Wanderer:
        """Steers by what it senses, so every kind of noise changes its path. Workers get a local class whole."""

        def reset(self, *, seed):
            pass

        def act(self, observation):
            (frame,) = observation.sight.frames
            sensed = frame.depth_m[128, 128] + observation.odometry.x + len(frame.labels) / 1000
            return Step.FORWARD if int(sensed * 1000) % 2 else Step.LEFT

    files = split(*(record(n, scene_id=["flat.glb", "mp3d/home/home.glb"][n % 2]) for n in range(4)))
    settings = {f"{kind}_noise": 0.1 for kind in ("label", "depth", "odometry", "actuation")} | {"max_decisions": 20}

    def paths(name, **options):
        run = askway.run("vlnce", **files, agent=Wanderer, settings=settings, frames=0, out=tmp_path / name, **options)
        assert (run.errors, run.labels["noise"]) == (0, "label 0.1, depth 0.1, odometry 0.1, actuation 0.1")
        return askway.export(run.folder, to=tmp_path / f"{name}.json").read_text()

    assert paths("one") == paths("two", workers=2) != paths("other", seed=1)
