import math
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from askway.language.streets import Mark, ask_the_way, read_street_directions, read_street_question
from askway.worlds.town._furnishing import NOTABLE
from askway.worlds.town._names import SHOP_KINDS

TURNS = {0: "S", 1: "r", 2: "R", 3: "RR", 4: "B", -1: "l", -2: "L", -3: "LL"}
PARAGRAPHS = Path(__file__).with_name("street_directions.txt").read_text(encoding="utf-8").strip().split("\n\n")
FREELY_WORDED = [paragraph.split("\n") for paragraph in PARAGRAPHS[1:]]


def gist(text):
    """In the notation of street_directions.txt."""
    heard = read_street_directions(text)
    legs = [
        [
            "?" if leg.turn_rad is None else TURNS[round(leg.turn_rad / (math.pi / 4))],
            leg.street and f"[{leg.street}]",
            leg.distance_m and f"{leg.distance_m:.0f}m",
            leg.crosses is not None and f"c{leg.crosses}",
            leg.skips is not None and f"s{leg.skips}",
            leg.to_end and "end",
            leg.to_lights and "lights",
            leg.until and f"@{leg.until.name or leg.until.text}",
        ]
        for leg in heard.legs
    ]
    flags = {
        "corner": heard.from_corner,
        "vague": heard.vague,
        "unknown": not heard.knows,
        "arrived": heard.arrived,
        "branch": heard.wrong_branch,
    }
    way = " > ".join(" ".join(filter(None, parts)) for parts in legs)
    return " ".join(filter(None, [way, "|", heard.side, *(name for name, is_set in flags.items() if is_set)]))


def test_reads_freely_worded_directions():
    assert len(FREELY_WORDED) > 50
    assert {text: gist(text) for text, _ in FREELY_WORDED} == dict(FREELY_WORDED)


@pytest.mark.parametrize("recase", [str.lower, str.upper])
def test_letter_case_changes_nothing(recase):
    assert {text: gist(recase(text)) for text, _ in FREELY_WORDED} == dict(FREELY_WORDED)


def test_landmarks_keep_their_order_side_and_sign():
    heard = read_street_directions(
        "Find Copper Cafe. Go past a chemist's on your left and Amber Books on the right, turn left at Joe's Diner, "
        "and it's across from the mailbox."
    )
    assert heard.goal == "Copper Cafe"
    assert heard.legs[0].passes == (Mark("pharmacy", side="left"), Mark("bookshop", "Amber Books", "right"))
    assert heard.legs[0].until == Mark("restaurant", "Joe's Diner")
    assert heard.beside == Mark("post box")


def test_every_kind_in_a_town_is_read_under_its_own_name():
    for kind in (*SHOP_KINDS, *NOTABLE, "fountain", "statue", "kiosk", "car park"):
        assert read_street_directions(f"Turn left at the {kind}.").legs[0].until == Mark(kind)
    for kind, endings in SHOP_KINDS.items():
        for ending in endings:
            assert read_street_directions(f"Go left at Quill {ending}.").legs[0].until == Mark(kind, f"Quill {ending}")


def test_a_given_goal_is_not_taken_for_a_landmark():
    heard = read_street_directions("Go straight, see Lark Toys on your left, and Fox Gym on your right.", "Lark Toys")
    assert (heard.goal, heard.side, heard.legs[0].passes) == ("Lark Toys", "left", (Mark("gym", "Fox Gym", "right"),))


def test_the_compass_gives_no_first_turn_without_an_anchor():
    first, second = read_street_directions("Head north for two blocks, then go west.").legs
    assert (first.turn_rad, first.compass_rad) == (None, 0)
    assert second.turn_rad == pytest.approx(-math.pi / 2)


WORDS = sorted({word for text, _ in FREELY_WORDED for word in text.split()} | {"#7", "M3", "S0", "D9", "G", "0m", "²"})


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join))
@example("another Elm Street ten yards")
def test_any_text_is_read_without_raising(text):
    heard = read_street_directions(text)
    assert heard.knows or not (heard.legs or heard.arrived)
    assert all(leg.crosses is None or leg.crosses >= 0 for leg in heard.legs)
    read_street_question(text)


@pytest.mark.parametrize("rng", [random.Random(0), np.random.default_rng(0)])
def test_questions_vary_and_name_the_goal(rng):
    questions = {ask_the_way("Copper Cafe", rng) for _ in range(80)}
    assert len(questions) > 25
    understood = {(asked.topic, asked.place) for asked in map(read_street_question, questions)}
    assert understood == {("way", Mark("cafe", "Copper Cafe"))}
