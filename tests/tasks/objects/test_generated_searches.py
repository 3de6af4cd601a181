import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import askway.envs  # noqa: F401
from askway import InputError
from askway.agents._baselines import ShortestAgent
from askway.core import Stop
from askway.language import is_kind, read_request
from askway.tasks.objects import Demand, ObjectNav
from askway.tasks.objects._categories import HOUSE_KINDS, category_wish, is_one_of, known_categories
from askway.tasks.objects._needs import own_needs


class Listener:
    def reset(self, *, seed):
        pass

    def act(self, observation):
        self.observation = observation
        return Stop()


@pytest.mark.parametrize("kind", [ObjectNav, Demand])
def test_generated_episodes_can_be_won_and_do_not_begin_at_the_goal(kind):
    task, other = kind(), kind()
    other._venues = task._venues
    episodes = task.generate(seed=3, count=2).episodes
    assert other.generate(seed=3, count=1).episodes == episodes[:1]
    for episode in episodes:
        scores = task.measure(episode, task.play(episode, ShortestAgent(), None, seed=0))
        assert scores["sr"] == 1 and scores["spl"] > 0.8
        stayed = task.measure(episode, task.play(episode, Listener(), None, seed=0))
        assert stayed["sr"] == 0 and stayed["ne"] >= 2


def test_a_mesh_with_named_parts_gives_episodes_for_what_it_has(meshes):
    episodes = ObjectNav(scene=meshes / "flat.glb").generate(seed=0, count=4).episodes
    assert sorted(each.instruction for each in episodes) == ["Find a bed."] * 2 + ["Find a sofa."] * 2


def test_any_object_that_meets_a_need_counts_and_the_agent_hears_only_the_sentence(meshes, save):
    file = save({"I am tired.": ["Bed", "Sofa"], "I am thirsty.": ["Mug"]}, "instruction_test_check.json")
    task, listener = Demand(scene=meshes / "flat.glb"), Listener()
    episodes = task.draw(file, split=None, seed=0, count=8).episodes
    assert task.prepare(episodes)["needs"] == "50% of 2 can be met in this scene"
    assert {task.chart(each).route[-1][0] > 5 for each in episodes} == {True, False}
    task.play(episodes[0], listener, None, seed=0)
    assert listener.observation.instruction == "I am tired."


@pytest.mark.parametrize(
    ("content", "message"),
    [({" ": ["Bed"]}, "sentence 1 is empty"), ({}, "no sentences"), ({"I am tired.": []}, "I am tired")],
)
def test_a_faulty_file_of_needs_is_refused(save, content, message):
    with pytest.raises(InputError, match=message):
        Demand().draw(save(content), split=None, seed=0, count=1)


@pytest.mark.parametrize(("categories", "message"), [("chiar", "Did you mean chair"), (" ,", "is empty")])
def test_an_unknown_category_is_refused(categories, message):
    with pytest.raises(InputError, match=message):
        ObjectNav(categories=categories).generate(seed=0, count=1)


def test_a_category_that_a_mesh_lacks_is_refused(meshes):
    with pytest.raises(InputError, match=r"no category 'tiolet' in flat\.glb\. It has: bed, sofa"):
        ObjectNav(scene=meshes / "flat.glb", categories="bed,tiolet").generate(seed=0, count=1)


def test_agents_look_for_just_what_the_task_accepts():
    def sought(wish):
        things = read_request(wish.instruction).things
        return {kind for kind in HOUSE_KINDS if any(is_kind(kind, thing) for thing in things)}

    wishes = set(map(category_wish, known_categories()))
    odd = {wish: sought(wish) ^ {kind for kind in HOUSE_KINDS if is_one_of(kind, wish.kinds)} for wish in wishes}
    assert {wish.instruction: kinds for wish, kinds in odd.items() if kinds} == {}


def test_every_built_in_need_is_read_as_one():
    assert [need.instruction for need in own_needs() if read_request(need.instruction).kind != "need"] == []


@pytest.mark.parametrize("name", ["ObjectNav", "Demand"])
def test_the_environments_pass_the_checker_and_their_experts_succeed(meshes, name):
    env = gymnasium.make(f"askway/{name}-v0", scene=meshes / "flat.glb", limit=2, sight="labels").unwrapped
    check_env(env, skip_render_check=True)
    env.reset(seed=0)
    while not any((result := env.step(env.expert()))[2:4]):
        pass
    assert result[4]["metrics"]["sr"] == 1
