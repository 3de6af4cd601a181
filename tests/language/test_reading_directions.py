"""The wordings here are model-labelled paraphrases, written apart from the speaker's own templates."""

import pytest

from askway.language import read_directions, read_errand


def steps(text):
    return [(leg.turn or leg.side or 0, leg.distance_m and round(leg.distance_m)) for leg in read_directions(text).legs]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Turn left and walk 4 metres, then turn right and walk 2 metres.", [(6, 4), (2, 2)]),
        ("Go four meters to your left, then two to your right.", [(6, 4), (2, 2)]),
        ("Hang a left. Walk about 4m. Hang a right and do another 2m.", [(6, 4), (2, 2)]),
        ("First head left for roughly four metres; after that, right for two metres.", [(6, 4), (2, 2)]),
        ("TURN LEFT, 4 METRES. TURN RIGHT, 2 METRES.", [(6, 4), (2, 2)]),
        ("1. Left 4 m\r\n2. Right 2 m", [(6, 4), (2, 2)]),
        ("left 4 m then right 2 m", [(6, 4), (2, 2)]),
        ("Walk 4 metres and turn left, then walk 2 metres.", [(0, 4), (6, 2)]),
        ("Walk 4 metres before turning left and going 2 metres.", [(0, 4), (6, 2)]),
        ("After 4 metres turn left and continue for 2 metres.", [(0, 4), (6, 2)]),
        ("Turn left after 4 metres and continue for 2 metres.", [(0, 4), (6, 2)]),
        ("Face left and advance 4 metres, followed by 2 metres to the right.", [(6, 4), (2, 2)]),
        ("You'll want to turn to your left and cover 4 metres.", [(6, 4)]),
        ("Could you turn left and walk 4 metres?", [(6, 4)]),
        ("Rotate 90 degrees to the left and move forward 4 metres.", [(6, 4)]),
        ("Turn 45 degrees to the right and go 3 metres.", [(1, 3)]),
        ("Turn right 45 degrees and go 3 metres.", [(1, 3)]),
        ("Turn 135 degrees left and go 3 metres.", [(5, 3)]),
        ("Turn left and walk straight ahead for 4 metres.", [(6, 4)]),
        ("Turn left, then go straight for 4 metres.", [(6, 4)]),
        ("Head front-left for 3 metres.", [(7, 3)]),
        ("Go 3 metres ahead and to the left.", [(7, 3)]),
        ("Walk three metres diagonally to your right.", [(1, 3)]),
        ("Make a slight right and walk 3 metres.", [(1, 3)]),
        ("Veer off to the left for 3 metres.", [(7, 3)]),
        ("Head back and to the right for 5 metres.", [(3, 5)]),
        ("Go 5 metres behind you on your left.", [(5, 5)]),
        ("Do a 180 and walk 5 metres.", [(4, 5)]),
        ("Go back the way you came for 5 metres.", [(4, 5)]),
        ("Reverse direction and walk 5 metres.", [(4, 5)]),
        ("Walk towards 3 o'clock for 6 metres.", [(2, 6)]),
        ("Take a right and walk about 20 feet.", [(2, 6)]),
        ("Take a right and walk a couple of metres.", [(2, 2)]),
        ("Sounds like you're by the piano. Go right 3 metres and let me know what's there.", [(2, 3)]),
        ("Don't go left. Go right for 3 metres.", [(2, 3)]),
        ("Not yet! The goal is 3 metres to your right.", [(2, 3)]),
        ("Go left, not right.", [(6, None)]),
        ("Turn left and walk 2.25 metres.", [(6, 2)]),
        ("Walk three and a half metres.", [(0, 4)]),
        ("Take four steps forward.", [(0, 3)]),
        ("The goal is on your left.", [(6, None)]),
        ("The goal is right behind you.", [(4, None)]),
        ("Exit the room and turn right.", [(0, None), (2, None)]),
    ],
)
def test_turns_and_distances(text, expected):
    assert steps(text) == expected


@pytest.mark.parametrize(
    ("text", "climb"),
    [
        ("Go 3 metres up the stairs.", 1),
        ("Climb the staircase.", 1),
        ("Take the steps down for 3 metres.", -1),
        ("Descend 3 metres.", -1),
        ("Walk to the top of the stairs.", 1),
        ("Walk down the hall.", 0),
        ("Go down the hall and up the stairs.", 1),
        ("Walk down the hallway to the stairs.", 0),
        ("Go down three steps.", -1),
        ("The goal is upstairs.", 1),
        ("Walk down the hall and past the stairs.", 0),
        ("Walk ahead and wait at the top of the stairs.", 0),
    ],
)
def test_stairs(text, climb):
    assert sum(leg.climb for leg in read_directions(text).legs) == climb


def test_landmarks_belong_to_the_start_the_way_or_the_end():
    (leg,) = read_directions("Walk out of the lounge past the grey sofa to the kitchen doorway.").legs
    names = [[mention.name for mention in part] for part in (leg.leaving, leg.passing, leg.reaching)]
    assert names == [["living room"], ["couch"], ["kitchen"]]
    assert leg.passing[0].traits == ("grey",)


@pytest.mark.parametrize(
    "text",
    [
        "Yes, that's the goal room. You can stop there.",
        "You've arrived!",
        "yep thats it",
        "Correct, you have reached the destination.",
        "You made it. No need to go any further.",
        "This is the place, so stay put.",
        "Stop there, you found it.",
        "You're there.",
        "That is indeed the room we want. Stop walking.",
        "You can stop now.",
        "Yes.",
        "Yes, that's the goal room. Go ahead and stop.",
        "Great, you made it! Let me know if you need anything.",
        "Yes, that's the goal room, no need to move.",
    ],
)
def test_arrival(text):
    assert read_directions(text).arrived


@pytest.mark.parametrize(
    "text",
    [
        "No, that's not the goal.",
        "You're almost there.",
        "Got it. The goal is upstairs.",
        "Got it, you're in the kitchen. The goal is the bathroom next door.",
        "Yes. Keep going.",
        "Stop. You went too far.",
        "If you see a piano, that's the goal room.",
        "That may be the goal room.",
        "Yes, now turn left and walk 2 metres.",
        "Yes, I know that room. Do you see a piano?",
        "Yes, I think you're in the kitchen.",
        "The goal room contains a stool.",
        "It is a long way to the goal.",
        "You are close to the goal.",
        "",
    ],
)
def test_what_is_not_an_arrival(text):
    assert not read_directions(text).arrived


def test_a_question_back_names_what_to_look_for():
    said = read_directions("Two rooms look like that. Go left 2 metres. Is there a piano or a harp?")
    assert [mention.name for mention in said.queried] == ["piano", "harp"]
    assert said.report_back
    assert len(said.legs) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Go to the bathroom upstairs and fold the blue towel by the sink.", ("towel", "bathroom", 1)),
        ("Bring me the vase from the lounge on level 1", ("vase", "living room", -1)),
        ("Head to the second floor study with the piano and turn off the lamp", ("lamp", "office", 1)),
        ("The goal room contains a stool.", ("stool", None, 0)),
    ],
)
def test_errands(text, expected):
    errand = read_errand(text)
    assert (errand.target.name, errand.room and errand.room.name, errand.level) == expected
