import json
import re
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import trimesh
from gymnasium.utils.env_checker import check_env, data_equivalence

from askway import InputError
from askway.core import Answer, Ask, RuleError, Step, Stop, configure, load_plugin
from askway.envs import Rewards
from askway.guides import GUIDES
from askway.tasks import TASKS

pytestmark = pytest.mark.filterwarnings("error")
VLNCE, DIALNAV = "askway/VLNCE-v0", "askway/DialNav-v0"
STOP, FORWARD, LEFT, RIGHT, LOOK_UP = range(5)
WORDS = ["Walk to the far end.", "सीधे चलें और रुकें।", "Go on, then stop."]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two meshes of one corridor, 12 m long with a wall at its end, and a crate to either side."""
    root = tmp_path_factory.mktemp("data")
    boxes = {
        "floor": [(-2, -0.1, -12), (2, 0, 0)],
        "wall": [(-2, 0, -12.1), (2, 2.5, -12)],
        "crate": [(1, 0, -4), (1.8, 1.4, -3)],
        "barrel": [(-1.8, 0, -1.4), (-1.2, 1.4, -0.6)],
    }
    for name in "ab":
        trimesh.Scene({kind: trimesh.creation.box(bounds=box) for kind, box in boxes.items()}).export(
            root / f"{name}.glb"
        )
    return root


@pytest.fixture
def files(folder, tmp_path):
    def files(*, rxr=False, goal=(0, 0, -9)):
        episodes = [
            {
                "episode_id": number,
                "scene_id": f"{'ab'[number % 2]}.glb",
                "start_position": [0, 0, -1],
                "start_rotation": [0, 0, 0, 1],
                "goals": goal and [{"position": goal}],
                "instruction": {"instruction_text": WORDS[number % 3], **({"instruction_id": number} if rxr else {})},
            }
            for number in range(6)
        ]
        (tmp_path / "val_seen.json").write_text(json.dumps({"episodes": episodes}))
        return {"episodes": tmp_path / "val_seen.json", "data": folder}

    return files


@pytest.fixture(scope="module")
def dialnav():
    return gymnasium.make(DIALNAV, limit=2, sight="labels").unwrapped


def follow_expert(env):
    rewards = []
    while True:
        _, reward, terminated, truncated, info = env.step(env.unwrapped.expert())
        rewards.append(reward)
        if terminated or truncated:
            return rewards, terminated, info


def test_vlnce_passes_the_checker_in_a_generated_house():
    check_env(gymnasium.make(f"askway.envs:{VLNCE}", limit=2).unwrapped, skip_render_check=True)


def test_dialnav_passes_the_checker(dialnav):
    check_env(dialnav, skip_render_check=True)


@pytest.mark.parametrize(
    ("rxr", "settings"),
    [(False, {"render_mode": "rgb_array"}), (True, {}), (False, {"sight": "labels", "views": 4, "depth_noise": 0.1})],
)
def test_every_rig_passes_the_checker(files, rxr, settings):
    check_env(gymnasium.make(VLNCE, **files(rxr=rxr), limit=1, **settings).unwrapped)


def test_the_rewards_add_up_to_the_way_walked_and_the_success(files):
    env = gymnasium.make(VLNCE, **files(), sight="labels")
    _, first = env.reset(seed=0)
    rewards, terminated, last = follow_expert(env)
    assert terminated
    assert first["remaining_m"] == pytest.approx(8, abs=0.1)
    assert (last["metrics"]["sr"], last["metrics"]["steps"]) == (1, len(rewards))
    assert sum(rewards) == pytest.approx(first["remaining_m"] - last["metrics"]["ne"] + 2.5 - 0.01 * len(rewards))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(FORWARD)


def test_running_out_of_steps_at_the_goal_is_a_truncation_and_no_success(files):
    rewards = Rewards(progress=0, step=0, collision=-1)
    env = gymnasium.make(VLNCE, **files(goal=(0, 0, -11)), sight="labels", max_decisions=46, rewards=rewards)
    env.reset(seed=0)
    steps = [env.step(np.array(FORWARD)) for _ in range(46)]
    seen, _, terminated, truncated, info = steps[-1]
    assert ["metrics" in step[4] for step in steps] == [False] * 45 + [True]
    assert (terminated, truncated, info["metrics"]["sr"], info["metrics"]["osr"]) == (False, True, 0, 1)
    assert sum(step[1] for step in steps) == -info["metrics"]["collisions"] == -3
    assert seen["collided"] == 1
    assert seen["odometry"] == pytest.approx([0, 10.9, 0, 0], abs=0.06)


def test_a_seed_decides_the_order_and_a_scenes_episodes_stay_together(files):
    env = gymnasium.make(VLNCE, **files(), sight="labels", repeats=2)

    def order(seed):
        return [env.reset(seed=None if number else seed)[1] for number in range(12)]

    played = order(1)
    assert played == order(1) != order(2)
    assert len({info["scene"] for info in played[:6]}) == 1
    assert sorted(info["episode_id"] for info in played) == sorted(env.unwrapped.episode_ids * 2)
    assert env.reset(options={"episode_id": 4})[0]["instruction"] == WORDS[1]


def test_masks_of_all_views_index_one_list_of_labels(files):
    seen, _ = gymnasium.make(VLNCE, **files(), sight="labels", views=4).reset(seed=0)
    labels = seen["labels"].splitlines()
    named = [{labels[number] for number in np.unique(masks) if number >= 0} for masks in seen["masks"]]
    assert named == [{"crate"}, set(), set(), {"barrel"}]


def test_rxr_episodes_bring_their_own_rig(files):
    env = gymnasium.make(VLNCE, **files(rxr=True))
    env.reset(seed=0)
    seen = env.step(LOOK_UP)[0]
    assert (env.action_space.n, seen["rgb"].shape) == (6, (480, 640, 3))
    assert np.degrees(seen["pitch"]) == pytest.approx([30])


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
def test_vector_environments_agree_in_and_out_of_process_down_to_the_text(files):
    def play(mode):
        envs = gymnasium.make_vec(VLNCE, 2, mode, **files(), actuation_noise=0.1)
        steps = [envs.reset(seed=3)]
        steps += [envs.step(np.array(actions)) for actions in [(FORWARD, STOP), (STOP, LEFT)] * 4]
        assert all(step[0] in envs.observation_space for step in steps)
        envs.close()
        return steps

    inside, outside = play("sync"), play("async")
    assert data_equivalence(inside, outside, exact=True)
    assert {words for step in outside for words in step[0]["instruction"]} == set(WORDS)
    assert outside[1][4]["_metrics"].tolist() == [False, True]


class Scripted:
    def __init__(self, actions):
        self.actions = iter(actions)

    def reset(self, *, seed):
        pass

    def act(self, observation):
        return next(self.actions)


def test_dialnav_scores_as_the_task_itself_does(dialnav):
    question = "I'm in a bedroom. I see a bed ahead. Where to from here?"
    task = configure(load_plugin("task", "dialnav", TASKS), {"world": "3d"})
    episode = task.generate(seed=0, count=2).episodes[1]
    script = Scripted([Ask(question), Step.FORWARD, Step.RIGHT, Ask(question), Stop()])
    trajectory = task.play(episode, script, load_plugin("guide", "remote", GUIDES)(), seed=0)
    expected = task.measure(episode, trajectory)

    seen, _ = dialnav.reset(seed=0, options={"episode_id": "1"})
    assert (seen["instruction"], seen["answer"], seen["can_ask"]) == (episode.instruction, "", 1)
    # A second question before the same move is not heard, and its move is made.
    actions = [(STOP, question), (FORWARD, question), (RIGHT, ""), (LEFT, question), (STOP, "")]
    steps = [dialnav.step({"move": move, "question": words}) for move, words in actions]
    assert [step[0]["can_ask"] for step in steps[:4]] == [0, 1, 1, 0]
    assert steps[0][1] == -0.1
    assert len(steps[0][0]["answer"].split()) > 5
    assert steps[-1][4]["metrics"] == pytest.approx(expected | {"le": np.mean(expected["le"])})


def test_dialnavs_expert_succeeds_and_long_questions_are_refused(dialnav):
    dialnav.reset(seed=0)
    for action in ({"move": FORWARD, "question": "where " * 81}, {"move": 4, "question": ""}, FORWARD):
        with pytest.raises(RuleError):
            dialnav.step(action)
    assert follow_expert(dialnav)[2]["metrics"]["sr"] == 1


class Echo:
    def __init__(self, ending: str = "") -> None:
        self.ending = ending

    def reset(self, briefing, *, seed):
        self.instruction = briefing.instruction

    def answer(self, question):
        return Answer(f"{self.instruction} {question.text}{self.ending}")


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
def test_a_users_guide_answers_across_processes():
    envs = gymnasium.make_vec(DIALNAV, 1, "async", limit=2, sight="labels", guide=Echo, ending="!")
    (instruction,) = envs.reset(seed=0)[0]["instruction"]
    seen = envs.step({"move": np.array([STOP]), "question": ("Où?",)})[0]
    envs.close()
    assert seen["answer"] == (f"{instruction} Où?!",)


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        (VLNCE, {"veiws": 2}, "no setting 'veiws'"),
        (VLNCE, {"views": 0}, "views"),
        (VLNCE, {"limit": 0}, "above 0"),
        (VLNCE, {"sight": "captions"}, "labels"),
        (VLNCE, {"episodes": "val_seen.json"}, "go together"),
        (DIALNAV, {"world": "graph"}, "no setting 'world'"),
        (DIALNAV, {"guide": "omniscient"}, "never told"),
    ],
)
def test_a_mistake_is_explained(name, settings, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make(name, **settings)


def test_episodes_that_cannot_be_rewarded_or_found_are_refused(files):
    with pytest.raises(InputError, match="with goals"):
        gymnasium.make(VLNCE, **files(goal=None))
    for options in ({"episode_id": "none"}, {"episode": "0"}):
        with pytest.raises(InputError, match="episode_id"):
            gymnasium.make(VLNCE, **files()).reset(options=options)


def test_the_manuals_first_example_works():
    page = (Path(__file__).parents[2] / "docs" / "gymnasium.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert names["info"]["metrics"]["sr"] == 1
