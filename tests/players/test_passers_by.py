import math
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from pavement import EXACT, ask, briefed, ladder, someone

from askway.core import (
    Atlas,
    Briefing,
    Guide,
    InputError,
    Landmark,
    Listener,
    Profile,
    Question,
    RuleError,
    load_plugin,
)
from askway.geometry import Pose, heading_of, wrap_angle
from askway.guides import GUIDES
from askway.guides.passers_by import PassersBy
from askway.language._plain import code_in
from askway.language.streets import read_street_directions
from askway.worlds.town import generate_town

LOCAL = Profile(age=40, gender="man", culture="", occupation="", personality="", familiarity="local")


@cache
def town(seed):
    return generate_town(seed).map


def scenes(seeds, each):
    """Anywhere on or by a street, facing any way, and out of sight of the shop."""
    for seed in seeds:
        streets, rng = town(seed), random.Random(seed)
        shops = [number for number, landmark in enumerate(streets.landmarks) if landmark.text]
        for _ in range(each):
            start, end = streets.junctions[list(rng.choice(streets.streets).ends)]
            x, y = start + (end - start) * rng.random() + [rng.uniform(-5, 5), rng.uniform(-5, 5)]
            if math.dist(streets.landmarks[goal := rng.choice(shops)].position, (x, y)) > 12:
                yield streets, goal, Pose(x, y, heading=rng.uniform(-3.14, 3.14)), rng.randrange(10**6)


def follow(streets, pose, heard):
    """The junctions of the last leg, for someone who knows the map and only counts. None if the way is not there."""
    points, here = streets.junctions, np.array([pose.x, pose.y])
    pairs = [ends for street in streets.streets for ends in (street.ends, street.ends[::-1])]

    def best(options, heading, slack=0.8):
        off = {pair: abs(wrap_angle(heading_of(points[pair[1]] - points[pair[0]]) - heading)) for pair in options}
        return min(off, key=off.get) if min(off.values()) < slack else None

    def onward(pair, turn):
        heading = heading_of(points[pair[1]] - points[pair[0]]) + turn
        return best([each for each in pairs if each[0] == pair[1]], heading, math.pi / 4)

    def gap(pair):
        start, span = points[pair[0]], points[pair[1]] - points[pair[0]]
        return round(math.dist(here, start + span * np.clip((here - start) @ span / (span @ span), 0, 1)), 6)

    if heard.from_corner:
        options = [pair for pair in pairs if pair[0] == np.hypot(*(points - here).T).argmin()]
    else:
        nearest = min(pairs, key=gap)
        options = [nearest, nearest[::-1]]
    pair = best(options, pose.heading + heard.legs[0].turn_rad)
    for leg, after in zip(heard.legs, (*heard.legs[1:], None), strict=True):
        crossed = skipped = 0
        while pair:
            has_turning = after and onward(pair, after.turn_rad)
            if leg.crosses is not None:
                is_there = crossed == leg.crosses
            elif leg.skips is not None:
                is_there = has_turning and skipped == leg.skips
            elif leg.to_end or leg.to_lights:
                is_there = onward(pair, 0) is None if leg.to_end else streets.has_lights[pair[1]]
            else:
                is_there = after is None
            if is_there:
                break
            pair, crossed, skipped = onward(pair, 0), crossed + 1, skipped + bool(has_turning)
        if pair and after:
            pair = onward(pair, after.turn_rad)
    return pair


def finds_the_door(streets, goal, pose, text):
    heard, door = read_street_directions(text), streets.landmarks[goal]
    if not heard.legs or heard.vague or (pair := follow(streets, pose, heard)) is None:
        return False
    start, end = streets.junctions[list(pair)]
    if heard.side is None:
        return math.dist(end, door.position) < 12
    (east, north), (x, y) = (end - start) / math.dist(start, end), door.position - start
    side = "right" if x * north - y * east > 0 else "left"
    return set(streets.streets[door.street].ends) == set(pair) and side == heard.side


def test_it_is_a_guide_by_name():
    assert isinstance(load_plugin("guide", "passers-by", GUIDES)(), Guide)


def test_exact_speakers_of_every_style_lead_to_the_door():
    lengths, styles = [], set()
    for streets, goal, pose, number in scenes((0, 1), 70):
        guide = briefed(streets, goal, **EXACT)
        said = ask(guide, pose, number)
        assert finds_the_door(streets, goal, pose, said), said
        assert code_in(said) is None
        lengths.append(len(said.split()))
        styles.add(guide.style_of(someone(number, pose)))
    assert min(lengths) <= 20 and 150 <= max(lengths) <= 250
    assert len({(each.landmarks, each.directions, each.distances, each.length) for each in styles}) > 40


def test_a_wrong_speaker_is_sure_and_misleads_by_one_turn():
    found = []
    for streets, goal, pose, number in scenes((0, 1), 15):
        said = ask(briefed(streets, goal, vague_rate=0, wrong_rate=1, unknown_rate=0), pose, number)
        wrong, true = map(read_street_directions, (said, ask(briefed(streets, goal, **EXACT), pose, number)))
        assert (wrong.vague, wrong.side, len(wrong.legs)) == (False, true.side, len(true.legs))
        assert sum(one.turn_rad != other.turn_rad for one, other in zip(wrong.legs, true.legs, strict=True)) <= 1
        found.append(finds_the_door(streets, goal, pose, said))
    # A later "go to the end" can undo the mistake.
    assert sum(found) < 0.1 * len(found)


def test_a_vague_speaker_leads_to_the_last_turn_and_no_further():
    guide = briefed(ladder(), vague_rate=1, wrong_rate=0, unknown_rate=0)
    for number in range(40):
        heard = read_street_directions(ask(guide, Pose(5, 15), number))
        assert (heard.vague, heard.side, len(heard.legs)) == (True, None, 1)
        assert follow(ladder(), Pose(5, 15), heard) == (1, 2)
        (leg,) = (heard := read_street_directions(ask(guide, Pose(-30, 85), number))).legs
        assert (heard.vague, heard.side, leg.turn_rad, leg.distance_m) == (True, None, math.pi / 2, None)


@pytest.mark.parametrize("rates", [(0.25, 0.1, 0.1), (0.1, 0.2, 0.6), (0, 0, 1)])
def test_the_shares_of_people_are_the_settings(rates):
    guide = briefed(ladder(), **dict(zip(EXACT, rates, strict=True)))
    kinds = Counter(guide.reliability_of(someone(number, Pose())) for number in range(2000))
    assert [kinds[kind] / 2000 for kind in ("vague", "wrong", "unknown")] == pytest.approx(rates, abs=0.03)


def test_a_person_is_the_same_all_through_an_episode_and_differs_between_seeds():
    def ends(guide):
        heard = [read_street_directions(ask(guide, Pose(5, 15), number)) for number in range(40)]
        return [each.knows and (each.vague, follow(ladder(), Pose(5, 15), each)) for each in heard]

    guide = briefed(ladder())
    assert ends(guide) == ends(guide) != ends(briefed(ladder(), seed=1))
    assert ask(briefed(ladder()), Pose(5, 15)) == ask(briefed(ladder()), Pose(5, 15))


@pytest.mark.parametrize("rates", [(0.6, 0.3, 0.2), (-0.1, 0, 0), (0, math.nan, 0)])
def test_impossible_rates_are_refused(rates):
    with pytest.raises(InputError, match="_rate"):
        PassersBy(*rates)


def test_it_needs_a_town_and_someone_to_play():
    with pytest.raises(InputError, match="towns"):
        PassersBy().reset(Briefing(Atlas(None, ()), (0,)), seed=0)
    with pytest.raises(RuleError, match="listener"):
        briefed(ladder()).answer(Question("Where?", Pose()))


def test_everyone_knows_the_shop_that_they_stand_at():
    guide = briefed(ladder(), vague_rate=0.3, wrong_rate=0.3, unknown_rate=0.4)
    for number in range(20):
        heard = read_street_directions(ask(guide, Pose(15, 86, heading=math.pi), number, "Is this it?"))
        assert (heard.arrived, heard.legs[0].turn_rad, heard.legs[0].distance_m) == (True, -math.pi / 2, 10)


def test_someone_at_the_other_branch_says_so_and_leads_to_the_right_one():
    for number in range(20):
        said = ask(briefed(ladder(), **EXACT), Pose(-24, 45), number, "Is this Copper Cafe?")
        assert read_street_directions(said).wrong_branch and finds_the_door(ladder(), 0, Pose(-24, 45), said), said


def test_a_corner_close_by_is_spoken_of():
    guide = briefed(ladder(), **EXACT)
    for number in range(20):
        assert read_street_directions(ask(guide, Pose(5, 35), number)).from_corner
        assert re.search("just ahead|a few steps off", ask(guide, Pose(5, 28), number))


def test_someone_in_a_shop_goes_out_by_its_door():
    streets = replace(ladder(), landmarks=(*ladder().landmarks, Landmark("bank", (10.5, 86), 4, "Fox Bank")))
    assert "onto Oak Road" in ask(briefed(streets, 2, **EXACT), Pose(10, 92))


def test_the_profile_pushes_the_style():
    guide = briefed(ladder())

    def share(feature, value, **traits):
        people = [Listener(number, replace(LOCAL, **traits), Pose()) for number in range(200)]
        return sum(getattr(guide.style_of(each), feature) == value for each in people) / 200

    assert 1 > share("directions", "cardinal", culture="North American") > 0.4
    assert 0.25 > share("directions", "cardinal", culture="British") > 0
    assert share("landmarks", "many", culture="Dutch") > share("landmarks", "many", culture="North American") + 0.2
    assert share("hedges", True, gender="woman") > share("hedges", True) + 0.1
    assert share("length", "rambling", personality="Very talkative") > 0.4 > share("length", "rambling")


def test_a_tight_limit_shortens_the_speech_and_keeps_the_way():
    for number in range(30):
        said = ask(briefed(ladder(), max_words=20, **EXACT), Pose(5, 15), number)
        assert len(said.split()) <= 20 and finds_the_door(ladder(), 0, Pose(5, 15), said)


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("", "looking for|like to find"),
        ("xqzt 99 ###", "looking for|like to find"),
        ("Good morning!", "^(Hello|Hi)"),
        ("Thanks a lot", "welcome|problem|pleasure"),
        ("What street is this?", "^This is Main Street"),
        ("Is this it?", "^Not? "),
        ("Thanks for your help!", "welcome|problem|pleasure"),
        ("Do you like coffee?", "looking for|like to find"),
        ("What time is it?", "looking for|like to find"),
        ("Where is Oak Road?", "^Oak Road is .*(ahead|front) of you about 60 met"),
        ("Where is Main Street?", r"^This is Main Street\.$"),
        ("Where is Narnia Street?", "don't know of Narnia Street"),
        ("Where is the train station?", "don't know of the train station"),
        ("where is starbucks", "don't know of Starbucks"),
        ("I need a toilet", "don't know of any toilet"),
        ("Is there a pet shop nearby?", "don't know of any pet shop"),
        ("Do you know where the museum is?", "don't know of the museum"),
        ("Where is the library?", "don't know of a library"),
        ("How do I get to Yeti Toys?", "don't know of Yeti Toys"),
    ],
)
def test_odd_questions_get_a_sensible_answer(question, reply):
    assert re.search(reply, ask(briefed(ladder(), **EXACT), Pose(5, 15), text=question).replace(",", ""))


@pytest.mark.parametrize(
    ("question", "place"),
    [
        ("Is there a bakery near here?", 3),
        ("where's wren bakery", 2),
        ("The nearest cafe?", 1),
        ("Where's the cafe?", 0),
        ("I don't want Plum Bakery, I want Wren Bakery", 2),
        ("Not Plum Bakery, Wren Bakery", 2),
        ("where is wern bakery", 2),
        ("Where is Wren Bakry?", 2),
        ("Where is Coper Cafe?", 0),
        ("How far is the bakery?", 3),
    ],
)
def test_a_question_about_another_shop_gets_the_way_to_that(question, place):
    assert finds_the_door(ladder(), place, Pose(5, 15), ask(briefed(ladder(), **EXACT), Pose(5, 15), text=question))


@pytest.mark.parametrize(
    "question",
    [
        "Is it past the bakery?",
        "Is it left or right?",
        "Is it north?",
        "Is it far?",
        "Is this the right way?",
        "Could you say that again?",
        "Where is that place?",
        "Can you point me to the shop?",
        "Where is my destination?",
        "Is there a bakery next to it?",
        "Is it near the nearest bakery?",
        "When I get to the bakery, do I turn left?",
        "I was told to find the bakery and turn right. Is that correct?",
        "Thanks! Is it on Ash Road?",
    ],
)
def test_a_follow_up_gets_the_way_to_the_goal_with_the_persons_error(question):
    for rates in (EXACT, *(EXACT | {rate: 1} for rate in EXACT)):
        plain = ask(briefed(ladder(), **rates), Pose(5, 15), text="Where is Copper Cafe?")
        assert ask(briefed(ladder(), **rates), Pose(5, 15), text=question) == plain


@pytest.mark.parametrize(
    ("question", "heading", "reply"),
    [
        ("Which way is north?", math.pi / 2, "North is to your left. You're facing east."),
        ("where's south-west", -math.pi / 2, "Southwest is ahead and to your left. You're facing west."),
        ("Which way am I facing?", math.pi, "North is behind you. You're facing south."),
    ],
)
def test_everyone_knows_the_compass(question, heading, reply):
    guide = briefed(ladder(), **(EXACT | {"wrong_rate": 1}))
    assert ask(guide, Pose(5, 15, heading=heading), text=question) == reply


@pytest.mark.parametrize(
    ("rate", "reply"),
    [("vague_rate", r"somewhere to your left\.$"), ("wrong_rate", "to your right"), ("unknown_rate", "orry|afraid")],
)
def test_people_err_about_a_street_too(rate, reply):
    guide = briefed(ladder(), **(EXACT | {rate: 1}))
    assert re.search(reply, ask(guide, Pose(5, 15, heading=math.pi / 2), text="Where is Oak Road?"))
