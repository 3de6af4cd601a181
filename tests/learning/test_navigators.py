import json
import math
import shutil
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import askway
from askway import InputError
from askway.core import Frame, Sight, Stop, View, Way

torch = pytest.importorskip("torch", reason="needs the extra: pip install 'askway[learn]'")

from askway.agents.learned import Duet, Hamt  # noqa: E402
from askway.learning import BARRED, Batch, NavigatorConfig, Vocabulary, Walk, load_navigator, new_navigator, panorama_of  # noqa: E402  # noqa: E402
from askway.learning._duet import fused  # noqa: E402
from askway.runs import _sweep  # noqa: E402
from askway.tasks._dialnav_worlds import DialNav  # noqa: E402
from askway.tasks._r2r import R2R  # noqa: E402
from askway.tasks._reverie import Reverie  # noqa: E402
from askway.training import _fitting  # noqa: E402
from askway.training._course import Material  # noqa: E402
from askway.training.navigation import Houses, Rollout, lessons_of  # noqa: E402
from askway.training.navigation._asking import AskCourse  # noqa: E402
from askway.training.navigation._pretraining import Masking  # noqa: E402

TINY = {"preset": "tiny", "limit": 10, "device": "cpu"}


@cache
def episodes_of(task_class):
    task = task_class()
    return task, task.generate(seed=5, count=5).episodes


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    @cache
    def train(model, task):
        return askway.train(model, task=task, out=tmp_path_factory.mktemp(model), settings={"steps": 20}, **TINY)

    return train


def log_of(result):
    return [json.loads(line) for line in result.weights.with_name("log.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(("model", "task"), [("duet", "reverie"), ("hamt", "r2r")])
def test_a_tiny_navigator_learns(trained, model, task):
    first, last = log_of(result := trained(model, task))
    assert last["losses"]["action"] < 0.95 * first["losses"]["action"]
    assert {"masked words", "masked views"} <= first["losses"].keys() - last["losses"].keys()
    assert result.plot.stat().st_size > 5000
    assert sys.float_info.min / 2 > 0, "training left the processor flushing small numbers to zero"


@pytest.mark.parametrize(("agent", "task_class"), [(Duet, Reverie), (Hamt, R2R)])
def test_an_agent_does_from_observations_just_what_its_rollout_did(trained, agent, task_class):
    weights, (task, episodes) = trained(agent._model, task_class.name).weights, episodes_of(task_class)
    network, _ = load_navigator(weights, agent._model)
    lessons = lessons_of(task, episodes, 0)
    with torch.no_grad():
        list(rollout := Rollout(network, Houses(network.vocabulary), lessons, "greedy"))
    for episode, lesson, (end, walked_m, named) in zip(episodes, lessons, rollout.ends(), strict=True):
        trajectory = task.play(episode, agent(weights=weights), None, seed=0)
        assert (trajectory.path[-1].place, trajectory.object) == (lesson.site.names[end], named)
        assert task.measure(episode, trajectory)["tl"] == pytest.approx(walked_m)


def walked(places):
    """A walk over a square with a tail, 0-1-2-3-0 and 2-4, through these places."""
    spots = np.array([(0, 0), (0, 2), (3, 2), (3, 0), (3, 6)])
    edges, walk, rows = {0: [1, 3], 1: [0, 2], 2: [1, 3, 4]}, Walk(), 1
    for visit, place in enumerate(places, 1):
        offsets = spots[edges[place]] - spots[place]
        ways = [Way("", math.atan2(*each), math.hypot(*each), 0.0) for each in offsets]
        walk.arrive(place, 0.0, panorama_of(Sight(), ways, 0.0, Vocabulary(())), edges[place])
        walk.remember(rows, visit)
        rows += 1 + len(ways)
    return walk


def test_the_map_knows_only_the_edges_that_were_seen():
    walk = walked([0, 1])
    assert walk.keys == [0, 1, 3, 2] and walk.distances_m[2, 3] == pytest.approx(8)
    walk = walked([0, 1, 2])
    assert walk.distances_m[2, 3] == pytest.approx(2) and walk.hops[0, 4] == 3
    assert walk.positions[4, :2] == pytest.approx((3, 6))


def test_fusion_adds_a_neighbours_own_logit_and_to_far_places_that_of_going_back():
    batch = Batch([walked([0, 1])], [0], "cpu")
    stop, back, onward = 1.0, 10.0, 100.0
    logits = fused(batch, torch.tensor([stop, back, onward]), torch.tensor([0.1, 0.2, 0.3, 0.4, 0.5]))
    assert logits[0].tolist() == pytest.approx([1.1, BARRED, BARRED, 10.4, 100.5])


def test_a_mirror_turns_only_left_into_right():
    walk, other = walked([0]), walked([0])
    other.is_mirrored = True
    plain, flipped = (Batch([each], [0], "cpu").row_numbers for each in (walk, other))
    assert flipped[2, 0] == -plain[2, 0] == -1 and torch.equal(flipped[:, 1:7], plain[:, 1:7])


@pytest.mark.parametrize("kind", ["duet", "hamt"])
def test_the_papers_form_takes_features_and_every_weight_has_a_gradient(kind):
    size = {"width": 16, "heads": 2, "hidden": 16, "text_layers": 1, "panorama_layers": 1, "cross_layers": 2}
    network = new_navigator(NavigatorConfig(kind=kind, recurrent=False, feature_size=6, **size), Vocabulary.of(["go"]))
    rng = np.random.default_rng(0)
    views = tuple(View(n % 12 * math.pi / 6, (), (n // 12 - 1) * math.pi / 6, rng.random(6)) for n in range(36))
    walk = Walk()
    walk.arrive("a", 0.0, panorama_of(Sight(views), [Way("b", 1.0, 2.0, 1.0)], 0.0, network.vocabulary), ["b"])
    assert len(walk.panorama.kinds) == 37 and walk.panorama.features[1] == pytest.approx(views[26].features)
    decision = network(network.read(network.numbered(["go on"])), Batch([walk], [0], "cpu"))
    decision.places.log_softmax(1)[0, 2].backward()
    assert {name.split(".")[0] for name, each in network.named_parameters() if each.grad is None} <= {"object_head"}


def test_of_a_text_that_has_grown_only_the_new_part_is_read():
    network = new_navigator(NavigatorConfig(width=16), Vocabulary.of(["go left stop there"], least=1)).eval()
    before = network.read(network.numbered(["go left", "stop there now"]))
    grown = network.read(network.numbered(["go left stop there", "stop there now"]), before).text
    alone = network.read(network.numbered(["go left stop there"]), network.read(network.numbered(["go left"]))).text
    assert torch.equal(grown.vectors[0, :3], before.text.vectors[0, :3])
    assert torch.equal(grown.vectors[1, :5], before.text.vectors[1])
    assert grown.vectors[0, 3:].any(1).all() and torch.allclose(grown.vectors[0], alone.vectors[0], atol=1e-5)


def test_a_killed_training_ends_with_the_same_weights(trained, tmp_path, monkeypatch):
    whole, rate = trained("hamt", "r2r"), _fitting._rate_share

    def dying(step, steps):
        if step == 15:
            raise KeyboardInterrupt
        return rate(step, steps)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_fitting, "_rate_share", dying)
        askway.train("hamt", out=tmp_path, settings={"steps": 20}, **TINY)
    resumed = askway.train("hamt", out=tmp_path, settings={"steps": 20}, **TINY)
    assert resumed.weights.read_bytes() == whole.weights.read_bytes()
    assert [each["losses"] for each in log_of(resumed)] == [each["losses"] for each in log_of(whole)]
    with pytest.raises(InputError, match="was begun with --set steps 20, not 21"):
        askway.train("hamt", out=tmp_path, settings={"steps": 21}, **TINY)


def test_the_decision_head_is_added_to_a_navigator_and_swept(trained, tmp_path, monkeypatch):
    ends = {ask: (key, (values[0], values[-1])) for ask, (key, values) in _sweep._STRATEGIES.items()}
    monkeypatch.setattr(_sweep, "_STRATEGIES", ends)
    navigator = trained("duet", "reverie").weights
    with pytest.raises(InputError, match="askway train ask --weights"):
        Duet(weights=navigator, ask="head")
    asking = askway.train("ask", weights=navigator, out=tmp_path / "ask", **TINY)
    first, last = log_of(asking)
    assert last["losses"]["asking"] < first["losses"]["asking"]
    before, after = (load_navigator(each, "duet")[0].state_dict() for each in (navigator, asking.weights))
    assert all(torch.equal(after[name], tensor) for name, tensor in before.items())
    settings = {"weights": str(asking.weights), "max_decisions": 3}
    swept = askway.sweep(agent="duet", settings=settings, limit=1, out=tmp_path)
    questions = {ask: [each.metrics["dtc"] for each in runs.values()] for ask, runs in swept.results.items()}
    assert list(questions) == ["interval", "confidence", "head"]
    assert all(counts[0] <= counts[-1] > 0 for counts in questions.values())
    assert len(swept.table.read_text().splitlines()) == 7


def test_dialog_lessons_have_the_guides_words_and_lead_to_the_room():
    task, episodes = episodes_of(DialNav)
    lessons = lessons_of(task, episodes[:1], 0)
    assert sum(len(each.text) > len(episodes[0].instruction) for each in lessons) >= 5
    assert all(each.text.startswith(episodes[0].instruction) and each.path[-1] in each.goals for each in lessons)


def test_a_segment_says_where_its_navigator_asked_next(shared_data):
    records = json.loads((file := shared_data / "rain" / "segment_samples.json").read_text())
    episodes = DialNav(data=shared_data).read(file).episodes
    for record, episode in zip(records, episodes, strict=True):
        later = record["_full_dialog"][record["_chat_idx"] :]
        assert episode.next_asked_at == (record["_full_trajectory"][later[0]["nav_idx"]] if later else None)
    assert any(each.next_asked_at for each in episodes)


def test_mic_trains_duet_on_plans_and_plays_with_it(trained, tmp_path):
    start = trained("duet", "reverie").weights
    tuned = askway.train("mic", weights=start, out=tmp_path / "mic", settings={"steps": 4, "gosp": True}, **TINY)
    assert tuned.weights.read_bytes() != start.read_bytes()
    result = askway.run("reverie", agent="mic", settings={"weights": str(tuned.weights)}, limit=2, out=tmp_path / "run")
    assert (result.episodes, result.errors, result.labels["trained"]) == (2, 0, "mic, tiny, reverie, labels")


def test_wrong_weights_are_refused_with_the_command_to_run(trained, tmp_path):
    weights = trained("duet", "reverie").weights
    (cut := tmp_path / "cut.safetensors").write_bytes(weights.read_bytes()[:-100])
    shutil.copy(weights.with_name("checkpoint.safetensors"), checkpoint := tmp_path / "other.safetensors")
    for given, said in (
        (None, "needs trained weights"),
        (tmp_path, "There are no weights"),
        (cut, "cut off"),
        (checkpoint, "is a checkpoint"),
        (trained("hamt", "r2r").weights, "the weights of hamt"),
    ):
        with pytest.raises(InputError, match=f"{said}.*askway train duet"):
            Duet(weights=given)


def test_features_of_another_size_are_refused(trained):
    task, (episode, *_) = episodes_of(R2R)
    agent = Duet(weights=trained("duet", "reverie").weights)

    class Onlooker:
        def reset(self, *, seed):
            pass

        def act(self, observation):
            self.seen = observation
            return Stop()

    task.play(episode, onlooker := Onlooker(), None, seed=0)
    agent.check_task(onlooker.seen)
    with pytest.raises(InputError, match=r"trained on words, but this run gives features of size 4.*askway train"):
        agent.check_task(replace(onlooker.seen, sight=Sight((View(0.0, features=np.ones(4)),))))
    with pytest.raises(InputError, match="takes images as features"):
        agent.check_task(
            replace(onlooker.seen, sight=replace(onlooker.seen.sight, frames=(Frame(fov_rad=1, height_m=1),)))
        )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"task": "vlnce"}, "cannot learn from vlnce"),
        ({"preset": "huge"}, "no preset"),
        ({"settings": {"stpes": 3}}, "no setting 'stpes'"),
        ({"limit": 3}, "two houses"),
    ],
)
def test_what_cannot_be_trained_is_refused(tmp_path, options, said):
    with pytest.raises(InputError, match=said):
        askway.train("duet", out=tmp_path, **TINY | options)


def test_a_damaged_checkpoint_points_to_the_weights_beside_it(trained, tmp_path):
    shutil.copytree(trained("hamt", "r2r").weights.parent, tmp_path, dirs_exist_ok=True)
    (tmp_path / "checkpoint.safetensors").write_bytes(b"\x10\0\0")
    with pytest.raises(InputError, match=r"cut off.*askway train hamt --weights .* --out ANOTHER_DIR"):
        askway.train("hamt", out=tmp_path, settings={"steps": 20}, **TINY)


def test_the_head_learns_both_where_people_asked_and_where_they_did_not(shared_data, trained):
    task = DialNav(data=shared_data)
    episodes = task.read(shared_data / "rain" / "segment_samples.json").episodes
    start = trained("duet", "reverie").weights
    material = Material(task=task, episodes=episodes, sight="captions", preset="tiny", seed=0, start=start, settings={})
    (course := AskCourse()).prepare(material)
    for episode, lesson in zip(material.taught, course._taught, strict=True):
        if len(lesson.path) <= course.network.config.max_decisions:
            asks = course._judged([lesson])[1].tolist()
            assert asks == [False] * (len(lesson.path) - 1) + [episode.next_asked_at is not None]
    assert {each.next_asked_at is None for each in material.taught} == {True, False}


def test_pretraining_masks_features_too():
    task, episodes = episodes_of(R2R)
    lessons, rng = lessons_of(task, episodes[:1], 0), np.random.default_rng(0)
    site = lessons[0].site
    sights = tuple(Sight(tuple(View(n / 2, features=rng.random(6)) for n in range(12))) for _ in site.names)
    lessons = [replace(lessons[0], site=replace(site, navigator_sights=sights))] * 4
    network = new_navigator(NavigatorConfig(width=16, feature_size=6), Vocabulary.of(["go"]))
    torch.manual_seed(0)
    _, losses = Masking(16, 6).run(network, Rollout(network, Houses(network.vocabulary), lessons, "teacher"))
    losses["masked views"].backward()
    assert network.panorama.features[2].weight.grad.any()


def test_val_unseen_is_never_trained_on(shared_data, tmp_path):
    (renamed := tmp_path / "mine.json.gz").write_bytes((shared_data / "r2r/R2R_val_unseen.json.gz").read_bytes())
    with pytest.raises(InputError, match="2azQ1b91cZZ is of val_unseen"):
        askway.train("duet", episodes=renamed, data=shared_data, out=tmp_path)
    with pytest.raises(InputError, match="for testing"):
        askway.train(
            "duet", task="ndh", episodes=shared_data / "ndh/val_unseen.json.gz", data=shared_data, out=tmp_path
        )
