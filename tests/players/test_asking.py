import math
import pickle
from dataclasses import replace

import pytest

import askway
from askway.agents._baselines import ShortestAgent
from askway.agents._frontier import FrontierAgent
from askway.agents.asking import asking
from askway.agents.instructnav import InstructNav
from askway.agents.strider import Strider
from askway.core import Answer, Ask, InputError, Rules, Step, Stop, configure, play, setting_names
from askway.geometry import Pose
from askway.runs._cast import as_text

TO_THE_KITCHEN = "Go straight 4 metres, then turn right and walk 4 metres to the fridge."
ARRIVED = "Yes, that's the place. You can stop there."


class Teller:
    def __init__(self, *answers):
        self._answers = list(answers)

    def answer(self, question):
        return Answer(self._answers.pop(0) if len(self._answers) > 1 else self._answers[0])


class Plodder:
    """Walks on, or stops at once, and keeps the first observation after each reset."""

    def __init__(self, stops: bool = False):
        self._stops = stops
        Plodder.firsts = []

    def reset(self, *, seed):
        self._is_fresh = True

    def act(self, observation):
        Plodder.firsts += [observation] * self._is_fresh
        self._is_fresh = False
        return Stop() if self._stops else Step.FORWARD


def walk(world, agent, guide, instruction, steps=300):
    agent.reset(seed=0)
    return play(world, agent, guide, instruction=instruction, rules=Rules(max_decisions=steps))


@pytest.mark.parametrize(("agent", "views"), [(Strider, 12), (InstructNav, 1)])
def test_an_agent_that_would_stop_in_the_wrong_place_asks_and_follows_the_answer(rooms, agent, views):
    world = rooms.flat((0, 1, 0, 0), views=views)
    trajectory = walk(world, asking(agent)(), Teller(TO_THE_KITCHEN, ARRIVED), "Stop.")
    assert trajectory.stopped and len(trajectory.dialog) == 2
    assert math.dist(trajectory.path[-1].pose.position[:2], (4, 5)) < 2


def test_the_answer_comes_as_a_new_episode_once_patience_runs_out(rooms):
    trajectory = walk(rooms.flat((0, 0, 0, 0)), asking(Plodder)(patience_m=2), Teller(TO_THE_KITCHEN), "Go on.", 70)
    first, second, *_ = Plodder.firsts
    assert trajectory.dialog[0].asked_at.pose.y == pytest.approx(2.25)
    assert (first.instruction, second.instruction) == ("Go on.", TO_THE_KITCHEN)
    assert second.odometry == Pose() and not second.dialog and not second.can_ask


def test_an_agent_that_never_moves_asks_once(rooms):
    trajectory = walk(
        rooms.flat((0, 0, 0, 0)), asking(Plodder)(stops=True), Teller(TO_THE_KITCHEN), "Walk to the door."
    )
    assert trajectory.stopped and len(trajectory.dialog) == 1


def test_the_guide_says_what_meets_a_need_and_scout_can_follow_for_an_agent_that_cannot(rooms):
    agent, guide = (
        asking(FrontierAgent)(follower="scout"),
        Teller(f"{TO_THE_KITCHEN} The goal is a fridge, in a kitchen."),
    )
    trajectory = walk(rooms.flat((0, 1, 0, 0), "objectnav"), agent, guide, "I need something or other.")
    assert trajectory.stopped and math.dist(trajectory.path[-1].pose.position[:2], (5.3, 5)) < 1.1


def test_what_it_lacks_is_named(rooms):
    observation = replace(rooms.flat((0, 1, 0, 0), "objectnav").reset(), instruction="Find a bed.")
    with pytest.raises(InputError, match="--guide remote"):
        asking(InstructNav)().check_task(observation)
    with pytest.raises(InputError, match="follower=scout"):
        asking(FrontierAgent)().check_task(replace(observation, allowed=frozenset({Ask})))
    with pytest.raises(InputError, match="plain agent"):
        asking(ShortestAgent)


def test_it_has_the_settings_of_its_agent_and_reaches_workers():
    made = asking(Strider)
    assert {"variant", "patience_m"} <= set(setting_names(made)) and made.task_defaults["views"] == 12
    assert pickle.loads(pickle.dumps(made)) is made
    with pytest.raises(InputError, match="variant=odd"):
        configure(made, {"variant": "odd"})
    with pytest.raises(TypeError, match="varient"):
        made(varient="paper")


def test_only_the_class_that_it_makes_is_named_as_asking():
    class Lookalike:
        wrapped = Plodder

    class Heir(asking(Plodder)):
        pass

    assert as_text(asking(Plodder)) == f"asking/{as_text(Plodder)}"
    assert as_text(Lookalike).endswith(".Lookalike") and as_text(Heir).endswith(".Heir")


def test_a_run_takes_it_by_name_on_a_graph_too(tmp_path):
    result = askway.run("dialnav", agent="Asking/scout", limit=4, workers=2, out=tmp_path)
    assert (result.agent, result.errors) == ("asking/scout", 0)
    assert result.metrics["sr"] > 0.5 and result.metrics["dtc"] >= 1
