import math
import pickle
import shutil

import pytest

from askway.agents import AGENTS
from askway.core import Answer, Ask, InputError, RuleError, Stop, load_plugin

WALKING = ["dialnav", "r2r", "reverie", "ndh"]


def shortest():
    return load_plugin("agent", "shortest", AGENTS)()


class Asker:
    def reset(self, *, seed):
        self.seen = []

    def act(self, observation):
        self.seen.append(observation)
        return Ask("Which way?") if observation.can_ask else Stop()


class FixedGuide:
    def __init__(self, place=2):
        self.place = place

    def reset(self, briefing, *, seed):
        self.briefing = briefing

    def answer(self, question):
        return Answer("Straight on.", self.place)


class FixedLocator(FixedGuide):
    def locate(self, atlas, dialog):
        return self.place


def first_look(load, records, name="dialnav", start="a", **settings):
    """What the navigator sees at the start, and what the guide knows of that place."""
    change = {"start_pano": start} if name == "dialnav" else {"path": [start, "c"]}
    task, (episode,) = load(name, [records[name] | change], **settings)
    agent, guide = Asker(), FixedGuide()
    task.play(episode, agent, guide, seed=0)
    return agent.seen[0].sight, guide.briefing.atlas.sights["abcde".index(start)]


def sectors(sight):
    return sorted(int(view.captions[0][-1]) for view in sight.views)


@pytest.mark.parametrize("name", WALKING)
@pytest.mark.parametrize("sight", ["captions", "labels"])
def test_the_expert_succeeds_and_its_submission_scores_the_same(load, write, name, sight):
    task, (episode,) = load(name, sight=sight)
    trajectory = task.play(pickle.loads(pickle.dumps(episode)), shortest(), None, seed=0)
    scores = task.measure(episode, trajectory)
    assert (scores["sr"], scores["spl"], scores["tl"], scores.get("rgs", 1)) == (1, 1, 6, 1)
    (again,) = task.read_predictions(write("out.json", task.submission([(episode, trajectory)])), [episode])
    assert task.measure(episode, again) == scores
    assert (task.chart(episode).reference, task.chart(episode).goals) == ((0, 1, 2, 3), (3,))


def test_dialnav_submission_has_the_challenges_form(load):
    task, (episode,) = load("dialnav")
    trajectory = task.play(episode, Asker(), FixedGuide(), seed=0)
    turn = {"question": "Which way?", "answer": "Straight on.", "viewpoint": "a", "localized_viewpoint": "c"}
    entry = {"instr_id": 7, "scan": "home", "path": ["a"], "dialog": [{"nav_idx": 0, **turn}]}
    assert task.submission([(episode, trajectory)]) == {"val_seen": [entry]}
    assert task.measure(episode, trajectory)["le"] == [4]


def test_dialnav_splits_the_caption_sectors_by_default(load, records):
    navigator, guide = first_look(load, records)
    assert (sectors(navigator), sectors(guide)) == ([0, 2, 4, 6], [1, 3, 5, 7])
    assert guide.views[0].captions == ("floor a1", "wall a1", "ceiling a1")
    assert guide.views[0].bearing_rad == pytest.approx(math.pi / 4)
    assert (navigator.room, navigator.labels) == (None, ())


@pytest.mark.parametrize(("name", "settings"), [("dialnav", {"knowledge": "shared"}), ("r2r", {})])
def test_shared_knowledge_gives_both_every_sector(load, records, name, settings):
    assert [sectors(sight) for sight in first_look(load, records, name, **settings)] == [list(range(8))] * 2


def test_labels_are_plain_words_with_bearings_and_distances(load, records):
    navigator, guide = first_look(load, records, start="d", sight="labels", knowledge="shared")
    assert (navigator.room, navigator.views) == ("laundry room", ())
    assert [label.name for label in guide.labels[:3]] == ["dining chair", "table", "trash can"]
    assert [label.bearing_rad for label in guide.labels[:3]] == pytest.approx([0, math.pi / 6, math.pi / 3])
    assert [label.distance_m for label in guide.labels[:2]] == [1.25, None]
    assert [label.key for label in navigator.labels + guide.labels] == [None] * 18


def test_split_labels_leave_each_player_objects_of_its_own(load, records):
    navigator, guide = (
        {label.name for label in s.labels} for s in first_look(load, records, start="d", sight="labels")
    )
    assert navigator - guide and guide - navigator
    assert len(navigator | guide) == 9


@pytest.mark.parametrize("sight", ["captions", "labels"])
def test_reverie_shows_every_object_with_a_key(load, records, sight):
    navigator, _ = first_look(load, records, "reverie", start="d", sight=sight, knowledge="split")
    assert len({label.key for label in navigator.labels} - {None, *"012345678"}) == 9


def test_episodes_of_a_house_share_one_atlas(load):
    task, (episode,) = load("dialnav")
    guides = [FixedGuide(), FixedGuide()]
    for seed, guide in enumerate(guides):
        task.play(episode, Asker(), guide, seed=seed)
    assert guides[0].briefing.atlas is guides[1].briefing.atlas
    assert guides[0].briefing.goals == (3,)


def test_max_decisions_ends_the_episode(load):
    task, (episode,) = load("dialnav", max_decisions="2")
    trajectory = task.play(episode, shortest(), None, seed=0)
    assert ([visit.place for visit in trajectory.path], trajectory.stopped) == (["a", "b", "c"], False)


def test_without_captions_labels_are_used_and_declared(load, data):
    task, episodes = load("dialnav")
    with_captions = task.prepare(episodes)
    shutil.rmtree(data / "observations_list")
    task, episodes = load("dialnav")
    without = task.prepare(episodes)
    assert (with_captions["sight"], without["sight"]) == ("captions", "labels")
    assert "no captions" in without["note"]
    assert without["data"] != with_captions["data"]


def test_missing_captions_are_an_error_before_playing(load, data, write):
    for captions, message in [({"a": [""] * 8}, "no captions for 4 of 5 viewpoints"), ({"a": [""]}, "at least 8")]:
        write("data/observations_list/home.json", captions)
        task, episodes = load("dialnav")
        with pytest.raises(InputError, match=message):
            task.prepare(episodes)
    (data / "observations_list/home.json").rename(data / "observations_list/other.json")
    task, episodes = load("dialnav")
    with pytest.raises(InputError, match=r"no observations_list/home\.json.*--sight labels"):
        task.prepare(episodes)


def test_scoring_needs_only_connectivity_but_playing_needs_more(load, data):
    shutil.rmtree(data / "observations_list")
    shutil.rmtree(data / "BBox")
    (data / "house_panos_gt.json").unlink()
    task, episodes = load("r2r")
    assert task.measure(episodes[0], task.standstill(episodes[0]))["ne"] == 6
    with pytest.raises(InputError, match=r"no captions .* and no labels"):
        task.prepare(episodes)
    with pytest.raises(InputError, match="BBox"):
        load("reverie")


@pytest.mark.parametrize(
    ("name", "at_goal", "rate"),
    [
        ("dialnav", {"start_pano": "d"}, "sr"),
        ("r2r", {"path": ["c", "d"]}, "sr"),
        ("reverie", {"path": ["d"]}, "sr"),
        ("ndh", {"planner_path": ["a"]}, "opsr"),
        ("way", {"navPath": ["d"]}, "acc_10m"),
    ],
)
def test_an_episode_that_raised_fails_even_at_the_goal(load, records, name, at_goal, rate):
    task, (episode,) = load(name, [records[name] | at_goal])
    scores = task.measure(episode, task.standstill(episode))
    assert scores[rate] == scores.get("osr", 0) == scores.get("spl", 0) == 0


@pytest.mark.parametrize(
    ("name", "change", "withheld"),
    [
        ("dialnav", {}, ["end_panos"]),
        ("r2r", {"path": ["a"]}, []),
        ("reverie", {"path": ["a"], "id": "7"}, ["objId"]),
        ("ndh", {}, ["planner_path", "player_path", "end_panos"]),
    ],
)
def test_a_test_split_is_played_and_exported_but_not_measured(load, records, name, change, withheld):
    task, episodes = load(
        name, [{key: value for key, value in (records[name] | change).items() if key not in withheld}]
    )
    trajectory = task.play(episodes[0], Asker(), None, seed=0)
    assert task.measure(episodes[0], trajectory) == {}
    assert task.chart(episodes[0]).goals == ()
    assert task.submission([(episodes[0], trajectory)])
    task.prepare(episodes)
    for players in [(shortest(), None), (Asker(), FixedGuide())]:
        with pytest.raises(InputError, match="withholds its goal"):
            task.check_players(*players)


def test_way_is_played_by_a_locator(load, write):
    task, (episode,) = load("way")
    trajectory = task.play(episode, None, FixedLocator(1), seed=0)
    assert task.measure(episode, trajectory) == {"le": 4, "acc_0m": 0, "acc_3m": 0, "acc_5m": 1, "acc_10m": 1}
    assert task.submission([(episode, trajectory)]) == {"7": {"viewpoint": "b"}}
    assert task.read_predictions(write("out.json", {"7": {"viewpoint": "b"}}), [episode]) == [trajectory]
    for guide in (None, FixedGuide()):
        with pytest.raises(InputError, match="Locator"):
            task.check_players(None, guide)
    for place in (-1, 5, "b", None):
        with pytest.raises(RuleError, match="not a place of the atlas"):
            task.play(episode, None, FixedLocator(place), seed=0)


def test_ways_test_split_has_no_location(load, records):
    task, (episode,) = load("way", [{key: records["way"][key] for key in ("episodeId", "scanName", "dialogArray")}])
    assert task.measure(episode, task.play(episode, None, FixedLocator(), seed=0)) == {}
    assert task.measure(episode, task.standstill(episode)) == {}
