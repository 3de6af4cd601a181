from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askway.core import Profile
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera, Instance, Model, Scene
from askway.worlds.town import Moment, Resident
from askway.worlds.town._moment import MOTIONS, PERSON_RADIUS_M, SEAT_HEIGHT_M
from askway.worlds.town.bodies import Figures
from askway.worlds.town.bodies._clothes import read_clothes
from askway.worlds.town.bodies._motions import LIBRARY
from askway.worlds.town.bodies._wardrobe import PIECES


def resident(clothes="", age=35, gender="man", culture="Welsh"):
    profile = Profile(age=age, gender=gender, culture=culture, occupation="", personality="", familiarity="local")
    return Resident(profile, (), clothes)


def moment(count, motion, *, before=None, since_s=9.0, walked_m=0.0, clock_s=0.0):
    """Everybody has walked north from the origin."""
    return Moment(
        clock_s=clock_s,
        people=np.tile([0.0, walked_m, 0.0], (count, 1)),
        people_velocity=np.zeros((count, 2)),
        is_out=np.ones(count, bool),
        motions=np.full(count, MOTIONS.index(motion), np.int8),
        last_motions=np.full(count, MOTIONS.index(before or motion), np.int8),
        motion_s=np.full(count, since_s),
        walked_m=np.full(count, walked_m),
        cars=np.zeros((0, 3)),
        car_speeds=np.zeros(0),
    )


class Recorder(dict):
    """In a renderer's place, it keeps each instance's vertices in the world."""

    def reshape(self, instance, vertices, normals):
        self[instance] = vertices

    def move(self, instance, transform):
        self[instance] = self[instance] @ transform[:3, :3].T + transform[:3, 3]


def bodies(figures, motion, **options):
    count, recorder = len(figures.instances), Recorder()
    figures.show(recorder, 0, moment(count, motion, **options), np.zeros(count), near=(0, 0), within_m=99)
    return list(recorder.values())


@pytest.fixture(scope="module")
def adults():
    """Enough to have every variant of every motion."""
    return Figures([resident(age=20 + 3 * n, gender=("man", "woman")[n % 2]) for n in range(20)], seed=1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "A LONG RED COAT over blue jeans, white trainers and a yellow hard hat",
            {"coat": "red coat", "bottom": "blue jeans", "shoes": "white trainers", "hat": "yellow hard hat"},
        ),
        (
            "navy suit with tie",
            {"coat": "navy suit", "bottom": "navy suit", "top": "white shirt", "neck": "burgundy tie"},
        ),
        ("Chef\u2019s whites", {"coat": "white chef's whites", "hat": "white chef's hat"}),
        ("chef's whites, no hat", {"hat": None}),
        ("dressed all in black", {"top": "black T-shirt", "bottom": "black jeans"}),
        (
            "Her coat is dark green. She wears light gray pants",
            {"coat": "dark green coat", "bottom": "light grey pants"},
        ),
        ("a warm, navy blue, woollen coat", {"coat": "navy coat"}),
        ("brown hair, silver buttons on a pale-blue cardigan", {"coat": "pale blue cardigan"}),
        ("white shirt under a green jumper", {"top": "green jumper"}),
        ("black tights and a red dress", {"bottom": "red dress"}),
        ("a top hat and a dress shirt", {"hat": "black top hat", "top": "white dress shirt"}),
        ("high-visibility trousers", {"bottom": "yellow trousers", "vest": None}),
        (
            "hi-vis, rucksack & sunglasses",
            {"vest": "yellow hi-vis vest", "bag": "blue rucksack", "glasses": "black sunglasses"},
        ),
    ],
)
def test_clothes_are_read_from_english(text, expected):
    worn = {place: getattr(read_clothes(text), place) for place in expected}
    assert {place: each and f"{each.colour_name} {each.name}" for place, each in worn.items()} == expected


def test_shades_patterns_and_lengths_are_read():
    dress = read_clothes("striped green summer dress")
    assert (dress.top.pattern, dress.top.sleeves, dress.bottom.cut) == ("striped", 0, "skirt")
    shirt = read_clothes("a white shirt with red checks and short sleeves").top
    assert (shirt.pattern, shirt.second_colour, shirt.sleeves) == ("checked", read_clothes("red top").top.colour, 0.3)
    dark, plain, pale = (sum(read_clothes(f"{shade} blue top").top.colour) for shade in ("dark", "", "pale"))
    assert dark < plain < pale
    assert (
        read_clothes("short coat").coat.length
        < read_clothes("coat").coat.length
        < read_clothes("long coat").coat.length
    )


@pytest.mark.parametrize("text", ["", " \n", "xyzzy 42 \U0001f457", "very " * 10**6 + "red coat"], ids=range(4))
def test_text_that_says_nothing_gives_a_plain_outfit(text):
    assert read_clothes(text).traits == ("grey T-shirt", "blue jeans")


def test_every_garment_is_known_by_name_and_shows_on_a_body():
    assert all(getattr(read_clothes(f"plum {name}"), PIECES[name][0].place).colour_name == "plum" for name in PIECES)
    one_of_each = {tuple(piece._replace(colour="") for piece in pieces): name for name, pieces in PIECES.items()}
    figures = Figures([resident(f"magenta {name}") for name in one_of_each.values()], seed=0)
    for instance in figures.instances:
        red, green, blue = instance.model.meshes[0].colours.T
        assert ((green == 0) & (red > 0.7) & (blue > 0.7)).any(), instance.traits


_WORDS = [
    *sorted(PIECES),
    "long",
    "mini",
    "maxi",
    "sleeveless",
    "striped",
    "camo",
    "dark",
    "neon",
    "red",
    "no",
    "and",
    ",",
]


@given(st.lists(st.sampled_from(_WORDS), max_size=14), st.integers(0, 110), st.sampled_from(["man", "woman"]))
def test_any_outfit_makes_a_small_body_that_stands_on_the_ground(words, age, gender):
    figures = Figures([resident(" ".join(words), age, gender)], seed=age)
    (instance,), (body,) = figures.instances, bodies(figures, "idling")
    assert (instance.name, instance.solid) == ("person", False)
    assert instance.model.triangle_count < 1500
    assert body[:, 2].min() == pytest.approx(0, abs=0.005)


def test_bodies_vary_by_age_gender_and_seed_but_not_by_culture():
    def heights(seed=0, **profile):
        return np.array([body[:, 2].max() for body in bodies(Figures([resident(**profile)] * 12, seed=seed), "idling")])

    men, women, children = heights(), heights(gender="woman"), heights(age=8)
    assert 1.85 > men.mean() > women.mean() + 0.1 > children.mean() + 0.4
    assert men.std() > 0.03
    assert heights(age=88).mean() < men.mean() - 0.05
    assert not np.allclose(heights(seed=1), men)
    one, other = (Figures([resident(culture=each)], seed=5).instances[0].model.meshes[0] for each in ("Thai", "Igbo"))
    assert (one.colours == other.colours).all()
    assert (one.vertices == other.vertices).all()


def test_each_motion_has_variants():
    assert set(LIBRARY) == set(MOTIONS)
    assert all(len(variants) >= 3 for variants in LIBRARY.values())


def test_a_foot_on_the_ground_does_not_slide_and_arms_keep_in(adults):
    walk = [bodies(adults, "walking", walked_m=walked_m) for walked_m in np.arange(0, 1.6, 0.04)]
    for poses in zip(*walk, strict=True):
        assert max(np.abs(pose[:, 0]).max() for pose in poses) < PERSON_RADIUS_M + 0.07
        assert max(pose[:, 2].min() for pose in poses) < 0.01
        lowest = [(after - before)[np.argmin((before + after)[:, 2]), 1] for before, after in pairwise(poses)]
        assert np.abs(lowest).mean() < 0.1 * 0.04


def test_a_pointer_points_ahead_and_a_sitter_rests_on_the_seat(adults):
    for body in bodies(adults, "pointing"):
        x, y, z = body[np.argmax(body[:, 1])]
        assert y > 0.55 and abs(x) < 0.22 and z > 0.7 * body[:, 2].max()
    for body in bodies(adults, "sitting"):
        over_seat = body[(np.abs(body[:, :2]) < 0.15).all(axis=1)]
        assert over_seat[:, 2].min() == pytest.approx(SEAT_HEIGHT_M, abs=0.05)
        assert body[:, 2].min() < 0.08


@pytest.mark.parametrize(("before", "motion"), [("walking", "pointing"), ("idling", "sitting"), ("talking", "walking")])
def test_motions_blend_without_a_jump(adults, before, motion):
    poses = [np.vstack(bodies(adults, motion, before=before, since_s=s)) for s in np.linspace(0, 1, 21)]
    assert np.allclose(poses[0], np.vstack(bodies(adults, before)), atol=1e-5)
    assert np.allclose(poses[-1], np.vstack(bodies(adults, motion)), atol=1e-5)
    assert max(np.abs(b - a).max() for a, b in pairwise(poses)) < 0.3 * np.abs(poses[-1] - poses[0]).max()
    assert min(pose[:, 2].min() for pose in poses) > -1e-5


def test_the_picture_depends_on_the_moment_alone():
    figures = Figures([resident("red coat"), resident("spotted dress"), resident(), resident()], seed=2)
    scene = Scene((Instance(Model(())), *figures.instances))
    people = np.array([(-1, 3, 3.1), (0, 3, 1), (1, 3, 2), (3, 9, 0)])
    now = replace(moment(4, "talking", clock_s=7.0), people=people, is_out=np.array([True, True, False, True]))

    def picture(*moments):
        renderer = make_renderer(scene)
        for each in moments:
            figures.show(renderer, 1, each, np.full(4, 0.12), near=(0, 0), within_m=5)
        return renderer.render([Camera(Pose(z=1.0), width=96, height=96)], ("rgb", "instances"))

    fresh, replayed = picture(now), picture(moment(4, "sitting", walked_m=2.0), now)
    assert (picture().instances == -1).all()
    assert set(np.unique(fresh.instances)) == {-1, 1, 2}
    assert (fresh.rgb == replayed.rgb).all()
    assert (picture(replace(now, clock_s=7.6)).rgb != fresh.rgb).any()
    red, green, _ = np.median(fresh.rgb[fresh.instances == 1], axis=0)
    assert red > 2 * green
    assert figures.instances[0].traits[0] == "red coat"
    with pytest.raises(ValueError, match="4 figures cannot show 3 people"):
        picture(moment(3, "idling"))
