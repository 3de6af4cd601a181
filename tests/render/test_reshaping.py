"""Either renderer must draw a reshaped instance as it draws one that had that shape from the start."""

import numpy as np
import pytest

from askway.core import InputError
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera, Instance, Mesh, Model, Scene, placement

AROUND = [Camera(Pose(heading=turn), width=48, height=48) for turn in (0, 1.5, 3)]


@pytest.fixture(params=["cpu", "gpu"])
def renderer_of(request):
    try:
        make_renderer(Scene(()), request.param)
    except InputError as error:
        pytest.skip(str(error))
    return lambda *instances: make_renderer(Scene(instances), request.param)


def shards(seed, middle):
    """The vertices and normals of 700 triangles, which is more than one group of clusters."""
    rng = np.random.default_rng(seed)
    vertices = middle + np.repeat(rng.uniform(-1, 1, (700, 3)), 3, axis=0) + rng.uniform(-0.2, 0.2, (2100, 3))
    return vertices, rng.uniform(0.1, 1, (2100, 3))


def model_of(vertices, normals=None):
    """Two meshes, and between them one with vertices and no triangles."""
    parts = (slice(0, 900), 900), (slice(900, 906), 0), (slice(906, 2100), 1194)
    return Model(
        tuple(
            Mesh(vertices[rows], np.arange(corners), normals=None if normals is None else normals[rows])
            for rows, corners in parts
        )
    )


@pytest.mark.parametrize("is_smooth", [True, False])
def test_a_reshaped_instance_is_drawn_in_its_new_shape_and_its_neighbours_in_theirs(renderer_of, is_smooth):
    before, after = Instance(model_of(*shards(1, (4, 0, 0)))), Instance(model_of(*shards(2, (0, -4, 0))))
    vertices, normals = shards(3, (0, 3, 0))
    normals, place = normals if is_smooth else None, placement(Pose(0.5, 0.5, heading=0.2))
    changed = renderer_of(before, Instance(model_of(*shards(4, (0, 0, -50)))), after)
    changed.move(1, place)
    changed.reshape(1, vertices, normals)
    fresh = renderer_of(before, Instance(model_of(vertices, normals), place), after)
    seen, expected = (each.render(AROUND, ("depth", "instances", "normals")) for each in (changed, fresh))
    assert (expected.instances == 1).sum() > 200
    assert (seen.instances == expected.instances).all()
    assert np.allclose(seen.depth, expected.depth, atol=1e-3)
    assert np.isclose(seen.normals, expected.normals, atol=1e-2).mean() > 0.999


def test_a_shape_that_does_not_fit_is_refused(renderer_of):
    vertices, normals = shards(1, (0, 3, 0))
    shared = model_of(vertices)
    renderer = renderer_of(Instance(shared), Instance(shared), Instance(Model(shared.meshes)), Instance(Model(())))
    renderer.reshape(2, vertices)
    renderer.reshape(3, np.zeros((0, 3)))
    for arguments, message in [
        ((0, vertices), "shares its model"),
        ((4, vertices), "no instance 4"),
        ((2, vertices[1:]), r"vertices of shape \(2100, 3\)"),
        ((2, vertices, normals[:, :2]), "normals of shape"),
        ((2, vertices * np.nan), "NaN"),
    ]:
        with pytest.raises(ValueError, match=message):
            renderer.reshape(*arguments)
