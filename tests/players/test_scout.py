import pytest
from hypothesis import given
from hypothesis import strategies as st

import askway
from askway.agents.scout import Plan, Scout
from askway.core import Answer, InputError, Stop, Turn
from askway.guides._remote import OmniscientGuide, RemoteGuide

TO_THE_KITCHEN = ["c0", "c1", "c2", "c3", "c4", "kitchen"]


class Scripted:
    def __init__(self, *answers):
        self.answers = answers

    def reset(self, briefing, *, seed):
        self.coming = iter(self.answers)

    def answer(self, question):
        return Answer(next(self.coming, "Yes, that's the goal."))


@pytest.mark.parametrize(
    ("instruction", "end"),
    [
        ("Go straight 3 metres, then turn right and walk 6 metres.", "twin1"),
        ("Go straight 9 metres, then turn right and walk 6 metres.", "twin2"),
        ("Walk past the plant, turn right at the statue and go into the bedroom. Wait by the bed.", "twin2"),
        ("Turn right at the clock and go into the bedroom. Wait by the bed.", "twin1"),
    ],
)
def test_follows_a_route(walk, instruction, end):
    assert walk(Scout(), instruction=instruction)[0][-1] == end


def test_turns_back_when_one_reading_of_the_route_fails(walk):
    path, _ = walk(
        Scout(), instruction="Go down the hall, take a turn into a room, and wait by the fridge.", start="c2"
    )
    assert path[-1] == "kitchen"


def test_asks_again_as_soon_as_the_route_stops_fitting(walk):
    guide = Scripted(
        "Go straight 3 metres, then turn left and walk 9 metres.",
        "Go straight 9 metres, then turn left and walk 3 metres.",
    )
    path, dialog = walk(Scout(), guide)
    assert path == TO_THE_KITCHEN
    assert [turn.asked_at.place for turn in dialog] == ["c0", "c1", "kitchen"]


def test_replies_to_a_question_back(walk):
    guide = Scripted("Go straight 3 metres. Do you see a piano?", "Go straight 3 metres. Do you see a plant?")
    _, dialog = walk(Scout(), guide)
    assert dialog[1].question.startswith("No, I don't see a piano.")
    assert dialog[2].question.startswith("Yes, I see a plant.")


def test_searches_when_it_has_no_guide(walk):
    assert walk(Scout())[0][-1] == "kitchen"


def test_settles_for_the_best_place_before_its_decisions_run_out(walk):
    path, _ = walk(Scout(), instruction="The goal room contains a harp.", max_decisions=4)
    assert 1 < len(path) <= 6


def test_begins_with_the_last_answer_of_a_given_dialog(walk):
    history = (Turn("Which way?", "Go straight 9 metres, then turn right and walk 3 metres."),)
    path, _ = walk(Scout(), instruction="The goal room contains a bed.", history=history)
    assert path[-1] == "twin2"


def test_asks_at_fixed_intervals(walk):
    _, dialog = walk(Scout(ask="interval", interval=2), OmniscientGuide())
    assert [turn.decision for turn in dialog] == [0, 2, 4]


def test_the_threshold_and_the_cap_limit_questions(walk):
    assert walk(Scout(threshold=0), OmniscientGuide())[1] == ()
    assert len(walk(Scout(threshold=1, max_questions=3), OmniscientGuide())[1]) == 3


@pytest.mark.parametrize("max_words", [1, 12, 30])
def test_both_players_keep_to_a_short_word_limit(walk, max_words):
    _, dialog = walk(Scout(max_words=max_words), RemoteGuide(), max_words=max_words)
    assert max(len(text.split()) for turn in dialog for text in (turn.question, turn.answer)) <= max_words


class StayPut:
    def reset(self, *, seed):
        pass

    def plan(self, observation):
        return Plan(Stop(), 0.2)


class Blunt:
    def reset(self, *, seed):
        pass

    def question(self, observation, plan):
        return f"I am {plan.confidence:.0%} sure."


class Never:
    def should_ask(self, plan, moves_since_answer):
        return False


def test_each_part_can_be_replaced(walk):
    parts = {"navigate": f"{__name__}:StayPut", "question": f"{__name__}:Blunt"}
    path, dialog = walk(Scout(**parts), Scripted())
    assert (path, [turn.question for turn in dialog]) == (["c0"], ["I am 20% sure."])
    assert walk(Scout(**parts, ask=f"{__name__}:Never"), Scripted())[1] == ()


def test_a_wrong_part_is_named():
    with pytest.raises(InputError, match="has no method reset"):
        Scout(navigate=f"{__name__}:Never")
    with pytest.raises(InputError, match="confidence, interval"):
        Scout(ask="sometimes")


WORDS = "go turn left right around up the stairs 0 3 9999 metres then and stop goal ? . , not bed yes ahead"


def test_no_answer_makes_it_break_a_rule(walk):
    @given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=30).map(" ".join) | st.text(), max_size=3))
    def check(answers):
        assert walk(Scout(), Scripted(*answers), max_decisions=8)[0][0] == "c0"

    check()


def test_conforms():
    assert askway.check_agent("scout")
