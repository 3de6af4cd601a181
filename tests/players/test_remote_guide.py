import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askway.agents.scout import Scout
from askway.core import Briefing, Question, Turn
from askway.guides._remote import OmniscientGuide, RemoteGuide
from askway.language import read_directions

IN_A_TWIN = "I'm in a bedroom. I see a bed ahead and a lamp on my right. I can only go left."


def briefed(flat, **parts):
    guide = RemoteGuide(**parts)
    guide.reset(Briefing(flat.atlas, (flat.numbers["kitchen"],)), seed=0)
    return guide


@pytest.mark.parametrize("guide", [RemoteGuide, OmniscientGuide])
@pytest.mark.parametrize("start", ["c0", "twin1", "twin2", "door1", "kitchen"])
def test_leads_scout_to_the_goal_and_confirms_it(walk, guide, start):
    path, dialog = walk(Scout(), guide(), start=start)
    assert path[-1] == "kitchen"
    assert [read_directions(turn.answer).arrived for turn in dialog] == [False] * (len(dialog) - 1) + [True]


def test_asks_back_when_rooms_look_alike(flat):
    said = read_directions(briefed(flat).answer(Question(IN_A_TWIN)).text)
    assert said.report_back
    assert said.queried


@pytest.mark.parametrize(("thing", "door"), [("clock", "c1"), ("statue", "c3")])
def test_tells_twins_apart_by_what_comes_next(flat, thing, door):
    guide = briefed(flat)
    guide.answer(Question(IN_A_TWIN))
    assert flat.names[guide.answer(Question(f"Now I'm in a hallway, by a {thing}.")).located] == door


@pytest.mark.parametrize(("thing", "twin"), [("clock", "twin1"), ("statue", "twin2")])
def test_tells_twins_apart_by_what_came_before(flat, thing, twin):
    guide = briefed(flat)
    guide.answer(Question(f"I'm in a hallway with a {thing} ahead."))
    moved = "Since we last spoke I've turned right, and that spot is now 6 metres behind me."
    assert flat.names[guide.answer(Question(f"{moved} I'm in a bedroom with a bed on my left.")).located] == twin


def test_does_not_confirm_the_goal_just_for_being_asked(flat):
    assert not read_directions(briefed(flat).answer(Question("I see a plant. Is this the goal?")).text).arrived


def test_numbers_are_whole_metres(walk):
    for turn in walk(Scout(), RemoteGuide(), start="twin1")[1]:
        assert not re.search(r"\d", re.sub(r"\b\d+ metres?\b", "", f"{turn.question} {turn.answer}"))


def test_locates_the_speaker_of_a_finished_dialog(flat):
    dialog = (Turn("", "Where are you?"), Turn("By a refrigerator", "Is there a cooker?"), Turn("yes", ""))
    assert flat.graph.distances[RemoteGuide().locate(flat.atlas, dialog), flat.numbers["kitchen"]] <= 3


class AlwaysAtTheStart:
    def reset(self, atlas):
        self.belief = np.eye(len(atlas.graph), 1)

    def update(self, question):
        return self.belief


class Counting:
    def reset(self, briefing, *, seed):
        pass

    def answer(self, question, belief):
        return f"There are {len(belief)} places."


def test_each_part_can_be_replaced(flat):
    assert briefed(flat, localize=f"{__name__}:AlwaysAtTheStart").answer(Question("I see a fridge.")).located == 0
    assert briefed(flat, answer=f"{__name__}:Counting").answer(Question("Help")).text == "There are 10 places."


WORDS = "since we last spoke that spot is 0 5 9999 metres higher behind me I can go left upstairs no bed . , turned"


def test_any_question_gets_an_answer(flat):
    @given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=40).map(" ".join) | st.text(), max_size=3))
    def check(questions):
        guide = briefed(flat)
        assert all(0 < len(guide.answer(Question(text)).text.split()) <= 80 for text in questions)

    check()
