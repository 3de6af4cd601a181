"""Every kind of furniture in every material that it comes in, and the surfaces."""

import math
import subprocess
import sys
from collections import defaultdict

import numpy as np
import pytest
import shapely

from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera, Instance, Scene, Weather
from askway.worlds.furniture import SURFACES, furniture_model, surface
from askway.worlds.furniture._colours import colour_of
from askway.worlds.furniture._models import _model, draw, makers
from askway.worlds.houses import BELONGING_KINDS, OBJECT_KINDS, generate_house
from askway.worlds.houses._catalogue import CATALOGUE, FINISHES

CASES = sorted(
    {(kind, FINISHES[name][0], FINISHES[name][1][0]) for kind, e in CATALOGUE.items() for name in e.finishes}
)
CASES = list({case[:2]: case for case in CASES}.values())
each_case = pytest.mark.parametrize(("kind", "material", "colour"), CASES)


def usual_size(kind):
    return np.array(CATALOGUE[kind].size_cm) / 100


def usual(kind, colour, material):
    return furniture_model(kind, usual_size(kind), colour, material)


def assert_fills(model, size):
    width, depth, height = size
    np.testing.assert_allclose(model.bounds, [(-width / 2, -depth / 2, 0), (width / 2, depth / 2, height)], atol=1e-5)


def face_normals(corners):
    """Their lengths are twice the triangles' areas."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def test_there_is_a_maker_for_each_kind_and_no_other():
    assert set(makers()) == {*OBJECT_KINDS, *BELONGING_KINDS}


@each_case
def test_it_is_drawn_to_its_usual_size_so_that_fitting_hardly_distorts_it(kind, material, colour):
    points = np.concatenate([shape.vertices for _, shape in draw(kind, usual_size(kind), colour, material)])
    np.testing.assert_allclose(np.ptp(points, axis=0), CATALOGUE[kind].size_cm, rtol=0.08)


@each_case
def test_it_fills_its_box_and_faces_outwards_at_any_size(kind, material, colour):
    for stretch in ((1, 1, 1), (0.3, 0.3, 0.3), (3, 2, 0.5)):
        size = usual_size(kind) * stretch
        model = furniture_model(kind, size, colour, material)
        assert_fills(model, size)
        for mesh in model.meshes:
            np.testing.assert_allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-3)
            faces = face_normals(mesh.vertices[mesh.triangles].astype(float))
            areas = np.linalg.norm(faces, axis=1)
            against = (faces * mesh.normals[mesh.triangles].sum(axis=1)).sum(axis=1) < 0
            assert areas.min() > 0
            assert areas[against].sum() < 0.01 * areas.sum()


@each_case
def test_no_part_is_inside_out(kind, material, colour):
    for _, shape in draw(kind, usual_size(kind), colour, material):
        corners = shape.vertices[shape.triangles] - shape.vertices.mean(axis=0)
        assert not shape.closed or (corners[:, 0] * face_normals(corners)).sum() > -1e-6


@each_case
def test_it_is_no_plain_box(kind, material, colour):
    model = usual(kind, colour, material)
    faces = face_normals(model.corners)
    directions = np.unique((faces / np.linalg.norm(faces, axis=1, keepdims=True)).round(1) + 0.0, axis=0)
    assert len(draw(kind, usual_size(kind), colour, material)) >= 2 or len(directions) > 100
    assert len(directions) > 12 or kind == "rug"
    assert 200 < model.triangle_count < 8000


def is_buried(point, axis, corners):
    """Whether a ray along an axis leaves more solids than it enters."""
    a, b, c = (np.roll(corners[:, i] - point, -axis - 1, axis=1) for i in range(3))
    weights = np.array([p[:, 0] * q[:, 1] - p[:, 1] * q[:, 0] for p, q in ((b, c), (c, a), (a, b))])
    facing = np.sign(weights.sum(axis=0))
    ahead = (weights * [a[:, 2], b[:, 2], c[:, 2]]).sum(axis=0) * facing > 0
    return facing[(weights * facing > 0).all(axis=0) & ahead].sum() > 0


@each_case
def test_no_two_faces_in_sight_share_a_plane(kind, material, colour):
    """They would flicker. Faces against the floor are out of sight."""
    corners = usual(kind, colour, material).corners.astype(float) * 100
    planes = defaultdict(list)
    for axis in range(3):
        level = corners[np.ptp(corners[..., axis], axis=1) < 1e-3]
        for triangle, sign in zip(level, np.sign(face_normals(level)[:, axis]), strict=True):
            planes[axis, sign, round(triangle[0, axis], 2)].append(np.delete(triangle, axis, axis=1))
    flickering = defaultdict(float)
    for (axis, sign, at), triangles in planes.items():
        if (axis, sign, at) == (2, -1, 0):
            continue
        shapes = shapely.polygons(triangles)
        first, second = shapely.STRtree(shapes).query(shapes)
        overlaps = shapely.intersection(shapes[first[first < second]], shapes[second[first < second]])
        for overlap in overlaps[shapely.area(overlaps) > 0.2]:
            point = np.insert(shapely.get_coordinates(overlap.centroid)[0] + (1e-3, 2.3e-3), axis, at + 0.03 * sign)
            if not is_buried(point, axis, corners):
                flickering["xyz"[axis], int(sign), float(at)] += overlap.area
    assert sum(flickering.values()) < 4, f"square centimetres by plane: {dict(flickering)}"


@each_case
def test_it_is_the_same_when_built_again(kind, material, colour):
    first, second = usual(kind, colour, material), _model.__wrapped__(kind, tuple(usual_size(kind)), colour, material)
    assert usual(kind, colour, material) is first
    for a, b in zip(first.meshes, second.meshes, strict=True):
        assert np.array_equal(a.vertices, b.vertices) and np.array_equal(a.colours, b.colours)


@pytest.mark.parametrize("kind", OBJECT_KINDS)
def test_the_stated_colour_shows(kind):
    """From the front and above, a good share of it has that colour's hue, and changes with the word."""
    material, size = FINISHES[CATALOGUE[kind].finishes[0]][0], usual_size(kind)
    if kind in ("plant", "shower", "whiteboard", "globe"):
        return  # They come in one colour, or have their own pictures.
    away, tilt = 2 * np.linalg.norm(size), -0.4 if CATALOGUE[kind].at == "ceiling" else 0.4
    pose = Pose(0, away * math.cos(tilt), size[2] / 2 + away * math.sin(tilt), math.pi)
    weather = Weather(from_above=(1, 1, 1), from_below=(1, 1, 1))
    scene = Scene((Instance(usual(kind, "purple", material), sunlit=False),), weather)
    images = make_renderer(scene).render([Camera(pose, -tilt, 0.6, 96, 96)], ("rgb", "instances"))
    red, green, blue = images.rgb[images.instances == 0].T.astype(float)
    assert np.mean((blue > red) & (red > 1.08 * green)) > (0.08 if kind in ("tv", "monitor") else 0.15)


def test_houses_are_furnished_and_what_stands_on_something_has_a_top_under_it():
    counts = []
    for seed in range(3):
        objects = {thing.id: thing for thing in generate_house(seed).objects}
        models = {key: furniture_model(o.kind, o.size_m, o.colour, o.material) for key, o in objects.items()}
        for key, thing in objects.items():
            assert_fills(models[key], thing.size_m)
            counts.append(models[key].triangle_count)
            surface(thing.material, thing.colour)
        for key in {thing.support for thing in objects.values()} - {None}:
            (width, depth, height), corners = objects[key].size_m, models[key].corners
            top = corners[corners[..., 2].min(axis=1) > height - 0.025]
            assert face_normals(top)[:, 2].clip(0).sum() / 2 > 0.4 * width * depth, objects[key].kind
    assert 1200 < np.mean(counts) < 1800


@pytest.mark.parametrize("material", SURFACES)
def test_a_surface_tiles_and_has_its_colour(material):
    made = surface(material, "green")
    image = np.ones((2, 2, 3)) if made.texture is None else made.texture / 255
    np.testing.assert_allclose(image.mean(axis=(0, 1)) * made.colour, colour_of("green", material), atol=0.09)
    if made.texture is not None:
        assert image.shape == (256, 256, 3) and image.std(axis=(0, 1)).min() > 0
        for lines in (image, image.transpose(1, 0, 2)):
            assert abs(lines[0] - lines[-1]).mean() <= 1.25 * abs(np.diff(lines, axis=0)).mean(axis=(1, 2)).max()


def test_colours_share_an_image():
    assert surface("wooden", "brown").texture is surface("wooden", "grey").texture


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("sofas", (1, 1, 1), "red", "fabric"), "nearest kinds are sofa"),
        (("sofa", (1, 1, 1), "mauve", "fabric"), "no colour 'mauve'"),
        (("sofa", (1, 1, 1), "red", "tweed"), "no material 'tweed'"),
        (("sofa", (1, 0, 1), "red", "fabric"), "width, depth and height"),
        (("sofa", (1, math.nan, 1), "red", "fabric"), "width, depth and height"),
        (("sofa", (210, 90, 84), "red", "fabric"), "to 100 m"),
        (("sofa", (1, 1), "red", "fabric"), "width, depth and height"),
    ],
)
def test_a_wrong_request_says_what_is_wrong(arguments, message):
    with pytest.raises(ValueError, match=message):
        furniture_model(*arguments)


def test_importing_it_loads_no_compiler():
    code = "import sys, askway.worlds.furniture; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("room", ["pantry", "laundry room"])
def test_shelves_hold_what_suits_their_room_within_the_same_box(room):
    shelves = ("shelving unit", usual_size("shelving unit"), "white", "metal")
    stocked = furniture_model(*shelves, room=room)
    assert_fills(stocked, shelves[1])
    assert stocked.triangle_count != furniture_model(*shelves, room="garage").triangle_count
    sofa = ("sofa", usual_size("sofa"), "blue", "fabric")
    assert furniture_model(*sofa, room=room) is furniture_model(*sofa)
