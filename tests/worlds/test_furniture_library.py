"""Houses furnished from Sweet Home 3D's libraries: ones made here, and Debian's."""

from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import trimesh

from askway.core import InputError
from askway.scenes import Mesh, Model
from askway.walking import Walkable
from askway.worlds.houses import (
    BELONGING_KINDS,
    OBJECT_KINDS,
    FurnitureLibrary,
    generate_house,
    house_scene,
    house_site,
    lived_in,
)
from askway.worlds.houses.scene._library_names import MATCHES, SIDE_ON
from askway.worlds.houses.scene._simplify import ENOUGH_TRIANGLES, simplified

DEBIAN = Path("/usr/share/sweethome3d/furniture")
HOUSE = generate_house(7)


def blocks(*bounds):
    return trimesh.util.concatenate([trimesh.creation.box(bounds=each) for each in bounds]).export(file_type="obj")


# With y up and the front towards +z: a seat, and a back behind it.
SEAT = blocks([(0, 0, 1), (9, 2, 4)], [(0, 0, 0), (9, 4, 1)])


def write(file, *pieces):
    """Each piece is a name, a size in centimetres and an OBJ file's text."""
    lines = ["name=Made here", "license=CC0", "provider=Askway"]
    with ZipFile(file, "w") as archive:
        for number, (name, (width, depth, height), model) in enumerate(pieces, 1):
            fields = {"name": name, "model": f"/{number}.obj", "width": width, "depth": depth, "height": height}
            lines += [f"{field}#{number}={value}" for field, value in fields.items()]
            archive.writestr(f"{number}.obj", model)
        archive.writestr("PluginFurnitureCatalog.properties", "\n".join(lines))
    return file


def kinds_from(library, house=HOUSE):
    borrowed = library.furnish(house)
    return {thing.kind for thing in house.objects if thing.id in borrowed}


def assert_fits(thing, instance):
    points = instance.corners.reshape(-1, 3)
    low, high = (*np.min(thing.corners, axis=0), 0), (*np.max(thing.corners, axis=0), thing.size_m[2])
    np.testing.assert_allclose(
        np.array([points.min(axis=0), points.max(axis=0)]) - (0, 0, thing.pose.z), [low, high], atol=0.005
    )


def top_lies_behind(model):
    corners = model.corners.reshape(-1, 3)
    return corners[corners[:, 2] > 0.85 * model.bounds[1, 2], 1].mean() < 0


def test_the_table_of_names_is_about_kinds_that_exist():
    assert {*MATCHES, *SIDE_ON} <= {*OBJECT_KINDS, *BELONGING_KINDS}


def test_a_model_takes_its_kinds_place_box_heading_and_colour_and_is_credited(tmp_path):
    library = FurnitureLibrary(
        write(tmp_path / "a.sh3f", ("Couch", (200, 95, 80), SEAT), ("Bed", (150, 200, 90), SEAT))
    )
    house = replace(HOUSE, objects=tuple(replace(t, colour="red") if t.kind == "sofa" else t for t in HOUSE.objects))
    house = replace(house, objects=tuple(thing for thing in house.objects if thing.kind != "bed"))
    plain, scene = house_scene(house), house_scene(house, library=library)
    assert [(c.work, c.creator, c.licence) for c in scene.credits] == [("Couch (1.obj, Made here)", "Askway", "CC0")]
    assert not plain.credits
    for thing, before, after in zip(house.objects, plain.instances, scene.instances, strict=False):
        assert (after.name, after.traits) == (before.name, before.traits)
        assert (after.model is before.model) == (thing.kind != "sofa")
        if thing.kind == "sofa":
            assert_fits(thing, after)
            red, green, blue = after.model.meshes[0].material.colour
            assert after.model.triangle_count == 24 and top_lies_behind(after.model) and red > 2 * max(green, blue)


@pytest.mark.parametrize("size_cm", [(21, 9, 8), (60, 90, 84), (600, 260, 240)])
def test_a_model_of_quite_another_size_or_shape_is_not_used(tmp_path, size_cm):
    assert not kinds_from(FurnitureLibrary(write(tmp_path / "a.sh3f", ("Sofa", size_cm, SEAT))))


def test_what_bears_something_needs_a_flat_top(tmp_path):
    stand = next(t for t in HOUSE.objects if t.kind == "nightstand" and t.id in {o.support for o in HOUSE.objects})
    for name, model, used in (("a", SEAT, False), ("b", blocks([(0, 0, 0), (1, 1, 1)]), True)):
        library = FurnitureLibrary(write(tmp_path / f"{name}.sh3f", ("Bedside table", (44, 40, 54), model)))
        assert (stand.id in library.furnish(HOUSE)) == used


def test_a_model_must_have_its_top_just_under_each_belonging(tmp_path):
    house = lived_in(HOUSE)
    table = next(t for t in house.objects if t.kind == "coffee table")
    belongings = [o for o in house.objects[len(HOUSE.objects) :] if o.support == table.id]
    house = replace(house, objects=(replace(table, material="wooden"), *belongings))
    slab, rim = [(0, 0, 0), (110, 41, 56)], [(0, 0, 0), (1, 42, 56)]
    for name, model, used in (("rimmed", blocks(slab, rim), False), ("flat", blocks(slab), True)):
        library = FurnitureLibrary(write(tmp_path / f"{name}.sh3f", ("Coffee table", (110, 56, 42), model)))
        assert (table.id in library.furnish(house)) == used


def test_look_alike_rooms_get_the_same_models(tmp_path):
    library = FurnitureLibrary(write(tmp_path / "a.sh3f", *[("Wardrobe", (120, 58, 204), SEAT)] * 9))
    pairs = 0
    for house in map(generate_house, range(8)):
        borrowed = library.furnish(house)
        chosen = {(t.room, t.material): borrowed[t.id].credit for t in house.objects if t.id in borrowed}
        for (room, material), credit in chosen.items():
            if (twin := (house.rooms[room].lookalike, material)) in chosen:
                assert chosen[twin] == credit
                pairs += 1
    assert pairs


def test_a_damaged_model_is_passed_over_with_one_warning(tmp_path, caplog):
    library = FurnitureLibrary(write(tmp_path / "a.sh3f", ("Sofa", (210, 90, 84), "v 0 0 0\nf 1 2 3\n")))
    assert not kinds_from(library) and not kinds_from(library)
    (warning,) = caplog.messages
    assert "'Sofa' is not used" in warning and "corrupt" in warning


def test_a_folder_gives_all_its_libraries_and_nothing_else(tmp_path):
    with pytest.raises(InputError, match=r"holds no \.sh3f file"):
        FurnitureLibrary(tmp_path)
    with pytest.raises(InputError, match="nothing to furnish a house with"):
        FurnitureLibrary(write(tmp_path / "a.sh3f", ("Lighthouse", (210, 90, 84), SEAT)))
    write(tmp_path / "B.SH3F", ("sofa", (210, 90, 84), SEAT))
    write(tmp_path / "c.sh3f", ("Toilet", (40, 68, 78), SEAT))
    (tmp_path / "._c.sh3f").write_bytes(b"what macOS leaves behind")
    assert kinds_from(FurnitureLibrary(tmp_path)) == {"sofa", "toilet"}


def test_a_dense_model_is_thinned_and_keeps_its_shape_and_its_flat_faces():
    ball, board = trimesh.creation.icosphere(6, 0.1), trimesh.creation.box((1, 1, 0.002))
    meshes = simplified((Mesh(ball.vertices, ball.faces), Mesh(board.vertices, board.faces)))
    assert 1000 < Model(meshes).triangle_count <= ENOUGH_TRIANGLES
    np.testing.assert_allclose(np.linalg.norm(meshes[0].vertices, axis=1), 0.1, atol=0.002)
    assert trimesh.Trimesh(meshes[0].vertices, meshes[0].triangles).volume == pytest.approx(ball.volume, rel=0.03)
    np.testing.assert_allclose(Model(meshes[1:]).corners, board.triangles, atol=1e-6)


@pytest.mark.skipif(not DEBIAN.is_dir(), reason="needs Debian's package sweethome3d-furniture")
def test_debians_libraries_furnish_a_house_that_can_still_be_walked(caplog):
    library = FurnitureLibrary(DEBIAN)
    scene, borrowed = house_scene(HOUSE, library=library), library.furnish(HOUSE)
    assert len(borrowed) > 0.35 * len(HOUSE.objects) and {"sofa", "bed", "toilet", "fridge"} <= kinds_from(library)
    assert set(scene.credits) == {each.credit for each in borrowed.values()} and not caplog.messages
    assert not any("not stated" in (credit.creator, credit.licence) for credit in scene.credits)
    for thing, instance in zip(HOUSE.objects, scene.instances, strict=False):
        if thing.id in borrowed:
            assert_fits(thing, instance)
            assert thing.kind not in ("sofa", "armchair", "chair", "bed", "toilet") or top_lies_behind(instance.model)
    walkable, feet = Walkable(scene), house_site(HOUSE).graph.positions - (0, 0, 1.5)
    field = walkable.distances_to([walkable.snap(feet[0])])
    assert np.isfinite([field(walkable.snap(point)) for point in feet]).all()
