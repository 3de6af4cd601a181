from collections import Counter
from functools import cache

import pytest

from askway.agents import AGENTS
from askway.core import InputError, load_plugin
from askway.tasks import TASKS
from askway.worlds.houses import generate_house, house_site

NAMES = ["dialnav", "r2r", "reverie", "ndh", "way"]


def make(name, **settings):
    return load_plugin("task", name, TASKS)(**settings)


@cache
def generated(name):
    task = make(name)
    return task, task.generate(seed=3, count=12)


@cache
def site_of(scene):
    return house_site(generate_house(int(scene.removeprefix("house-"))), "shared")


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_decides_the_episodes_and_a_count_only_cuts_them(name):
    task, full = generated(name)
    fewer, other = make(name).generate(seed=3, count=6), task.generate(seed=4, count=2)
    assert fewer.episodes == full.episodes[:6]
    assert fewer.fingerprint == task.generate(seed=3, count=6).fingerprint != full.fingerprint
    assert not {episode.scene for episode in other.episodes} & {episode.scene for episode in full.episodes}
    assert (full.language, len({episode.id for episode in full.episodes})) == ("generated", 12)
    assert full.fingerprint.startswith(f"{name}-v1-")
    assert max(Counter(episode.scene for episode in full.episodes).values()) == 5


@pytest.mark.parametrize("name", NAMES)
def test_knowledge_changes_no_start_or_goal(name):
    task, full = generated(name)
    other = make(name, knowledge="shared" if task.knowledge == "split" else "split").generate(seed=3, count=5)
    ends = [[(each.start, each.goals) for each in chosen.episodes[:5]] for chosen in (full, other)]
    assert ends[0] == ends[1]


@pytest.mark.parametrize("name", NAMES[:4])
def test_the_expert_solves_every_episode(name):
    task, full = generated(name)
    assert task.prepare(full.episodes)["sight"] == "labels"
    for episode in full.episodes:
        scores = task.measure(episode, task.play(episode, load_plugin("agent", "shortest", AGENTS)(), None, seed=0))
        assert (scores["sr"], scores["spl"], scores.get("rgs", 1)) == pytest.approx((1, 1, 1))
        assert scores["tl"] > 0
        assert task.chart(episode).outlines


def test_a_dialnav_hint_fits_two_or_three_rooms_and_the_start_is_far():
    task, full = generated("dialnav")
    for episode in full.episodes:
        site = site_of(episode.scene)
        hint = episode.instruction.removeprefix("The goal room contains ").removesuffix(".")
        rooms = {each.room for each in site.house.objects if hint in (each.kind, f"a {each.kind}", f"an {each.kind}")}
        assert len(rooms) in (2, 3)
        assert task.chart(episode).goals in [site.places_in(room) for room in rooms]
        assert site.rooms[site.numbers[episode.start]] not in rooms
        assert task.measure(episode, task.standstill(episode))["ne"] >= 8


def test_a_reverie_order_fits_one_object_of_its_room():
    for episode in generated("reverie")[1].episodes:
        site = site_of(episode.scene)
        target = site.objects[episode.target]
        where, _, what = episode.instruction.removesuffix(".").rpartition(" the ")
        traits = set(what.removesuffix(target.kind).split())
        fitting = [
            each
            for each in site.house.objects
            if (each.room, each.kind) == (target.room, target.kind) and traits <= {each.colour, each.material}
        ]
        assert fitting == [target]
        assert site.house.rooms[target.room].kind in where


@pytest.mark.parametrize("name", ["ndh", "way"])
def test_dialogs_have_words_from_both_players(name):
    for episode in generated(name)[1].episodes:
        assert episode.history[0].answer and episode.history[-1].question


def test_generated_houses_have_no_captions_and_no_data_folder(tmp_path):
    with pytest.raises(InputError, match="--sight labels"):
        make("r2r", sight="captions").generate(seed=0, count=1)
    with pytest.raises(InputError, match="needs --episodes"):
        make("r2r", data=tmp_path).generate(seed=0, count=1)
    with pytest.raises(InputError, match="Add --data"):
        make("r2r").read(tmp_path / "val_seen.json")
