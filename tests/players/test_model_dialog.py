import math
import re
from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

from askway.agents.scout import NO_QUESTION, Plan, Scout
from askway.agents.scout._model_questioner import ModelQuestioner
from askway.core import Atlas, Body, Briefing, Frame, InputError, Observation, Question, Sight, Step, Stop, View, Way
from askway.geometry import Pose
from askway.guides import NO_ANSWER
from askway.guides._remote import OmniscientGuide, RemoteGuide
from askway.language import read_directions, read_whereabouts
from askway.models import Models, ReplyError


class Scripted:
    """A model whose one-field reply is `write(prompt's text)`. It is also the journal."""

    name = "scripted"

    def __init__(self, write):
        self._write, self.prompts, self.notes = write, [], []

    def ask(self, prompt, reply, *, max_tokens=400):
        self.prompts.append(prompt)
        try:
            return reply(**dict.fromkeys(reply.model_fields, self._write(prompt.text)))
        except ValidationError as error:
            raise ReplyError(str(error)) from None

    def note(self, title, text="", images=()):
        self.notes.append(title)

    @property
    def models(self):
        return Models(planner=self, vision=self, journal=self)


def from_the_notes(text):
    """What a careful writer would say, knowing nothing but the prompt."""
    if steps := re.findall(r"^- (?:First|Next), ([^.]*)\.", text, re.MULTILINE):
        return f"{', then '.join(steps).capitalize()}."
    room = re.search(r"^- where I am: (.*)", text, re.MULTILINE)[1]
    things = [f"a {what} {side}" for side, what in re.findall(r"^- ((?:ahead|on|behind).*): (.*)", text, re.MULTILINE)]
    moved = "".join(re.findall(r"^How you have moved: (.*)", text, re.MULTILINE))
    return f"{moved} I'm in a {room}. I see {', '.join(things)}. Where now?"


def answer_at(flat, place, model, *, atlas=None, max_words=80):
    guide = OmniscientGuide(models=model.models)
    guide.reset(Briefing(atlas or flat.atlas, (flat.numbers["kitchen"],), max_words=max_words), seed=0)
    return guide.answer(Question("Help?", Pose(*flat.graph.positions[flat.numbers[place]]))).text


@pytest.mark.parametrize("guide", [RemoteGuide, OmniscientGuide])
@pytest.mark.parametrize("start", ["c0", "twin1", "twin2"])
def test_the_prompts_hold_enough_to_reach_the_goal_and_confirm_it(walk, guide, start):
    model = Scripted(from_the_notes)
    path, dialog = walk(Scout(models=model.models), guide(models=model.models), start=start)
    assert path[-1] == "kitchen"
    assert [read_directions(turn.answer).arrived for turn in dialog] == [False] * (len(dialog) - 1) + [True]
    assert [prompt.purpose for prompt in model.prompts] == (["question_from_words", "answer_from_route"] * len(dialog))[
        :-1
    ]
    assert not re.search(r"\b(c|door|twin)\d", " ".join(prompt.text for prompt in model.prompts))


def test_the_rule_based_parts_can_be_chosen_beside_a_model(walk):
    model = Scripted(from_the_notes)
    chosen = walk(Scout(question="describe", models=model.models), RemoteGuide(answer="route", models=model.models))
    assert chosen == walk(Scout(), RemoteGuide())
    assert not model.prompts


@pytest.mark.parametrize(
    ("player", "part"), [(Scout, "question"), (RemoteGuide, "answer"), (OmniscientGuide, "answer")]
)
def test_a_model_part_needs_a_model(player, part):
    with pytest.raises(InputError, match=f"{part}=model needs a model.*--model"):
        player(**{part: "model"})


@pytest.mark.parametrize("text", ["", "...", "Go to 3825796e4d5b.", "Turn by 37 degrees.", "Walk to (2.5, 7.1)."])
def test_an_unusable_reply_is_owned_up_to(walk, text):
    model = Scripted(lambda _: text)
    _, dialog = walk(Scout(max_questions=2, models=model.models), OmniscientGuide(models=model.models))
    assert [(turn.question, turn.answer) for turn in dialog] == [(NO_QUESTION, NO_ANSWER)] * 2
    assert model.notes == ["The model wrote no question", "The model wrote no answer"] * 2


def test_the_apologies_say_nothing_of_the_house():
    heard = read_directions(NO_ANSWER)
    assert not (heard.legs or heard.arrived or heard.goal or heard.queried)
    assert read_whereabouts(NO_QUESTION) == read_whereabouts("")


def test_the_model_cannot_confirm_the_wrong_place(flat):
    assert answer_at(flat, "c0", Scripted(lambda _: "Yes, you are in the goal room.")) == NO_ANSWER
    cut_short = Scripted(lambda _: "Yes. Turn left and walk 3 metres, then turn right and walk 4 metres to the door.")
    assert answer_at(flat, "c0", cut_short, max_words=12) == NO_ANSWER


def test_long_replies_lose_their_last_sentences(walk):
    model = Scripted(lambda _: "Go straight\n3 metres. " * 20)
    _, dialog = walk(Scout(max_words=10, models=model.models), OmniscientGuide(models=model.models), max_words=10)
    assert dialog[0].question == dialog[0].answer == "Go straight 3 metres. Go straight 3 metres."


def test_the_answer_is_written_from_the_captions_that_face_along_the_route(flat):
    sights = tuple(
        Sight(
            tuple(View(n * math.pi / 2 + 0.1, ("floor", f"{name}-{side}", "ceiling")) for n, side in enumerate("NESW"))
        )
        for name in flat.names
    )
    model = Scripted(from_the_notes)
    answer_at(flat, "c2", model, atlas=Atlas(flat.graph, sights))
    assert [line for line in model.prompts[0].text.splitlines() if line.startswith("- ")] == [
        "- At the start: c2-N; c2-W.",
        "- First, go straight, and walk 6 metres. On the way: c3-N; c3-W. At its end: c4-N; c4-W.",
        "- Next, turn left, and walk 3 metres. At its end: kitchen-W; kitchen-S.",
        "- That is the goal: kitchen-N; kitchen-E; kitchen-S; kitchen-W.",
    ]


def test_a_guide_in_doubt_does_not_describe_the_goal(flat):
    model = Scripted(from_the_notes)
    guide = RemoteGuide(models=model.models)
    guide.reset(Briefing(flat.atlas, (flat.numbers["kitchen"],)), seed=0)
    guide.answer(Question("I'm in a bedroom. I see a bed ahead and a lamp on my right."))
    assert "Another part of the house" in model.prompts[0].text
    assert "fridge" not in model.prompts[0].text


def test_without_pictures_the_planner_gets_the_captions_and_stairs():
    planner, vision = Scripted(lambda _: "Where now?"), Scripted(None)
    questioner = ModelQuestioner(Models(planner=planner, vision=vision), 80)
    questioner.reset(seed=0)
    seen = Observation(sight=Sight((View(-math.pi / 2, ("a rug", "a piano")),)), ways=(Way("key", math.pi, 2, -1),))
    assert questioner.question(seen, Plan(Stop(), 0)) == "Where now?"
    assert "- behind me: stairs going down\n- on my left: a rug; a piano\n" in planner.prompts[0].text
    assert "whether this is the goal" in planner.prompts[0].text


@pytest.mark.parametrize(("cameras", "turns"), [(1, 18), (12, 0)])
def test_the_vision_model_gets_four_pictures_that_go_all_round(cameras, turns):
    planner, vision = Scripted(None), Scripted(lambda _: "Where now?")
    questioner = ModelQuestioner(Models(planner=planner, vision=vision), 80)
    questioner.reset(seed=0)

    def facing(step):
        """Each picture is filled with the number of 15 degree steps at which it was taken."""
        blank = Frame(fov_rad=math.pi / 2 + 1e-9, height_m=1.25)
        frames = tuple(
            replace(blank, bearing_rad=n * math.tau / 24, rgb=np.full((2, 2, 3), (step + n) % 24, np.uint8))
            for n in range(0, 24, 24 // cameras)
        )
        pose = Pose(heading=step * math.tau / 24)
        return Observation(sight=Sight(frames=frames), odometry=pose, body=Body(), decisions_left=100)

    said = [questioner.question(facing(step), Plan(Step.FORWARD, 0)) for step in range(turns + 1)]
    assert said == [Step.RIGHT] * turns + ["Where now?"]
    (prompt,) = vision.prompts
    assert [image[0, 0, 0] for image in prompt.images] == [(turns + n) % 24 for n in (0, 6, 12, 18)]
    assert "ahead, then on my right, then behind me, then on my left." in prompt.text
