"""Whatever is done to a file, its reader gives a result or an `InputError` that names it."""

import pytest
import samples_of_stores  # noqa: F401 - It enters its samples in the table, with those that it builds on.
from harm import SAMPLES, byte_damage, changed, spliced, structural_damage
from hypothesis import given, settings

from askway.core import InputError


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused_by_name(name, tmp_path):
    sample = SAMPLES[name](tmp_path)
    whole = sample.file.read_bytes()
    assert sample.read() is not None

    def check(content):
        sample.file.unlink()  # A library may still have the last one open.
        sample.file.write_bytes(content)
        try:
            sample.read()
        except InputError as error:
            assert any(each in str(error) for each in (sample.file.name, *sample.partners))
            assert sample.file.read_bytes() == content

    @settings(max_examples=25)
    @given(byte_damage(len(whole)))
    def in_its_bytes(splices):
        check(spliced(whole, splices))

    @given(structural_damage(sample.parts))
    def in_its_structure(change):
        check(sample.pack(changed(sample.parts, *change)))

    for nothing in (b"", bytes(len(whole))):
        check(nothing)
    in_its_bytes()
    if sample.parts is not None:
        in_its_structure()


@pytest.mark.parametrize(
    ("name", "spot"),
    [
        ("localizer_weights", ["askway", "vocabulary"]),
        ("run_episodes", [0, "trajectory", "path"]),
        ("checkpoint", ["askway", "training", "log"]),
    ],
)
def test_a_list_that_cannot_be_empty_is_missed(name, spot, tmp_path):
    sample = SAMPLES[name](tmp_path)
    sample.file.write_bytes(sample.pack(changed(sample.parts, spot, [])))
    with pytest.raises(InputError, match=sample.file.name):
        sample.read()


def test_features_have_no_heap_on_which_hdf5_could_loop(tmp_path):
    assert b"GCOL" not in SAMPLES["hdf5_features"](tmp_path).file.read_bytes()


@pytest.mark.parametrize(
    ("name", "spot"),
    [
        ("run_manifest", ["format"]),
        ("inquiry_episodes", ["format"]),
        ("inquiry_predictions", ["format"]),
        ("saved_house", ["format"]),
        ("people", ["version"]),
        ("recording_story", ["Askway", "Format"]),
        ("map_index", ["format"]),
        ("navigator_weights", ["askway", "format"]),
        ("checkpoint", ["askway", "format"]),
    ],
)
def test_a_newer_format_asks_for_an_upgrade(name, spot, tmp_path):
    sample = SAMPLES[name](tmp_path)
    sample.file.write_bytes(sample.pack(changed(sample.parts, spot, 2)))
    with pytest.raises(InputError, match=rf"(?i){sample.file.name}.*upgrade"):
        sample.read()


def test_features_have_a_version(tmp_path):
    sample = SAMPLES["hdf5_features"](tmp_path)
    import h5py

    with h5py.File(sample.file, "r+") as opened:
        assert opened.attrs["askway_format"] == 1
        opened.attrs["askway_format"] = 2
    with pytest.raises(InputError, match=r"views\.hdf5 has format 2.*Upgrade"):
        sample.read()
