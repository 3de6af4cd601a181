"""The wordings here are model-labelled paraphrases, written apart from the speaker's own templates."""

import pytest

from askway.language import Displacement, read_whereabouts


@pytest.mark.parametrize(
    "text",
    [
        "I'm in a bedroom. I see a bed ahead, and a desk and a lamp on my left.",
        "This looks like a bedroom: in front of me is a bed, and to my left a desk and a lamp.",
        "im standing inside a bed room, theres a bed straight ahead with a desk and lamp to the left",
        "I AM IN A BEDROOM. AHEAD: A BED. LEFT: A DESK, A LAMP.",
        "I'm in a bedroom facing a bed. A desk and a lamp are on the left-hand side.",
        "I'm in a bedroom. A bed is at 12 o'clock, a desk and a lamp at 9 o'clock.",
        "I'm in a bedroom. There's a bed in front of me. I have a desk, and a lamp, on my left.",
        "Right now I'm in a bedroom with a bed ahead and a desk and a lamp off to my left.",
    ],
)
def test_the_room_and_its_things(text):
    said = read_whereabouts(text)
    assert said.room.name == "bedroom"
    assert {(mention.name, direction) for mention, direction in said.seen} == {("bed", 0), ("desk", 6), ("lamp", 6)}


@pytest.mark.parametrize(
    "text",
    [
        "I can go straight, half right or back.",
        "I'm able to walk forward, diagonally right, or backwards.",
        "There are exits ahead, to my front right and behind me.",
        "My options are straight on, slightly right and back.",
        "Paths lead ahead, ahead and to the right, and behind me.",
        "Ways out: ahead, front-right, behind.",
    ],
)
def test_ways_on(text):
    assert read_whereabouts(text).ways == {0, 1, 4}


@pytest.mark.parametrize(
    "text",
    [
        "Since we last spoke I've turned left, and that spot is now 5 metres behind me.",
        "I have turned to the left since my last question. The place where I asked is five meters back.",
        "Where I was before is about 5 m behind me, and I've turned left.",
    ],
)
def test_movement_since_the_last_question(text):
    assert read_whereabouts(text).last_spot == Displacement(distance_m=5, direction=4, turn=6)


def test_what_is_denied_is_not_taken_as_seen():
    said = read_whereabouts("No, I don't see any piano, but there is a harp.")
    assert [mention.name for mention in said.unseen] == ["piano"]
    assert [mention.name for mention, _ in said.seen] == ["harp"]


def test_stairs_lead_up_or_down():
    assert set(read_whereabouts("I can go left upstairs or back downstairs.").stairs) == {(6, 1), (4, -1)}


@pytest.mark.parametrize(
    "text",
    [
        "I'm in a kitchen with a fridge and I can go left or right.",
        "I can go left or right; I'm in a kitchen with a fridge.",
        "I haven't moved, I'm in a kitchen with a fridge.",
        "I reached that spot and I am in a kitchen with a fridge.",
        "I was in the bathroom, now I'm in the kitchen by the fridge.",
        "Is the goal in the bedroom? I'm in the kitchen by the fridge.",
        "No I'm in a kitchen with a fridge",
    ],
)
def test_a_run_on_sentence_loses_nothing(text):
    said = read_whereabouts(text)
    assert (said.room.name, [mention.name for mention, _ in said.seen], said.unseen) == ("kitchen", ["fridge"], ())


def test_a_move_is_not_read_backwards():
    assert read_whereabouts("Since we last spoke I went 4 metres to the left.").last_spot == Displacement(distance_m=4)
    assert read_whereabouts("I'm not in the same place anymore.").last_spot is None
