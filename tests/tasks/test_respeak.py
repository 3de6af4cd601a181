import pytest

from askway.core import InputError, Turn
from askway.tasks._dialnav import GraphDialNav

DIALOG = [{"nav_idx": 1, "q": "One?", "a": "Left."}, {"nav_idx": 4, "q": "Two?", "a": "Right."}]
ONE, TWO = Turn("One?", "Left."), Turn("Two?", "Right.")


@pytest.fixture
def game(records):
    return records["dialnav"] | {"nav_trajectory": list("abebcd"), "dialog": DIALOG}


@pytest.mark.parametrize(("respeak", "history"), [("alone", ()), ("in_context", (ONE,))])
def test_a_game_and_its_segments_give_one_episode_a_turn(load, records, game, respeak, history):
    segments = [
        records["dialnav"] | {"instr_id": f"7_{turns}", "_chat_idx": turns, "_full_dialog": DIALOG, "start_pano": start}
        for turns, start in enumerate("abc")
    ]
    _, episodes = load("dialnav", segments, respeak=respeak)
    assert [(each.id, each.start, each.history, each.human_turn) for each in episodes] == [
        ("7_1", "b", (), ONE),
        ("7_2", "c", history, TWO),
    ]
    assert load("dialnav", [game], respeak=respeak)[1] == episodes


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dialog": None}, "has no human dialog"),
        ({"nav_trajectory": ["a", "b"]}, "episode 7: nav_trajectory has no viewpoint at nav_idx 4"),
        ({"dialog": [{"q": "One?"}]}, "episode 7.*nav_idx"),
        ({"nav_trajectory": list("axebcd")}, "episode 7_1.*no viewpoint 'x'"),
    ],
)
def test_a_faulty_dialog_is_named(load, game, change, message):
    with pytest.raises(InputError, match=message):
        load("dialnav", [game | change], respeak="alone")


def test_generated_episodes_have_no_human_turns():
    with pytest.raises(InputError, match="needs people's dialogs"):
        GraphDialNav(respeak="alone").generate(seed=0, count=1)
