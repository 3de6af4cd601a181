"""Files past the limits of docs/limits.md. As a program, it reads each under a memory cap and prints the outcome."""

import gzip
import json
import os
import shutil
import struct
import sys
import zlib
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest
import samples_of_scenes as scenes
import samples_of_stores  # noqa: F401 - It enters its samples in the table.
from harm import SAMPLES, changed, put

from askway.core import InputError
from askway.formats import FeatureFile

MIB = 2**20
ROOM_BYTES = 256 * MIB
"""How much address space a reader may take, beyond what the process has when it begins."""

CASES = {}
"""What each refusal must say, or None if the file is passed over, and a function from a folder to the reading."""


def case(title, name, words, spoil):
    """`spoil` changes the file of the sample `name`."""

    def prepare(folder):
        sample = SAMPLES[name](folder)
        sample.read()  # Libraries are loaded before the cap is set.
        spoil(sample)
        return sample.read

    CASES[title] = words, prepare


def grown(size):
    """The file is sparse."""
    return lambda sample: os.truncate(sample.file, size)


def holding(make):
    return lambda sample: put(sample.file, make())


def edited(spot, make):
    """`make` is given the part that it replaces."""

    def spoil(sample):
        part = sample.parts
        for key in spot:
            part = part[key]
        put(sample.file, sample.pack(changed(sample.parts, spot, make(part))))

    return spoil


def repeated(spot, count):
    return edited(spot, lambda part: part[:1] * count)


@cache
def bomb():
    """4 GiB of zeros."""
    return gzip.compress(bytes(4 * MIB)) * 1024


def png_header(width, height):
    def chunk(text):
        return struct.pack(">I", len(text) - 4) + text + struct.pack(">I", zlib.crc32(text))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIB4B", width, height, 8, 2, 0, 0, 0)) + chunk(b"IDAT")


def wide_exr(sample):
    before, key, after = sample.file.read_bytes().partition(b"dataWindow\0box2i\0\x10\0\0\0")
    put(sample.file, before + key + struct.pack("<4i", 0, 0, 2**26, 1) + after[16:])


def many_instances(sample):
    nodes = [{"mesh": 0}] * 1000
    header, blob = scenes.gltf()
    header["accessors"][2] |= {"byteOffset": len(blob), "count": 3 * 20_001}
    blob += np.uint32([0, 1, 2] * 20_001).tobytes()
    header["bufferViews"][0]["byteLength"] = len(blob)
    put(sample.file, scenes.as_glb(header | {"nodes": nodes, "scenes": []}, blob))


def crowd(people):
    return [people[0] | {"schedule": people[0]["schedule"][:1]}] * 10_001


for _name in (
    *("r2r_episodes", "vlnce_episodes", "rxr_ce_predictions", "demand_sentences", "connectivity", "room_legend"),
    *("tar_archive", "saved_house", "fgr2r", "glb_scene", "glb_avatar", "obj_materials", "texture", "urdf_stl"),
    *("skybox", "people", "solo_frame", "solo_depth", "map_image"),
):
    case(f"{_name}: size", _name, "512 MiB", grown(512 * MIB + 1))
    case(f"{_name}: gzip", _name, "200 times", holding(bomb))
for _name in ("r2r_predictions", "rxr_ce_predictions", "captions", "people", "recording_poses"):
    case(f"{_name}: nesting", _name, "200 levels", holding(lambda: b"[" * 100_000))
for _name in ("run_manifest", "run_credits", "run_episodes", "run_scenes"):
    case(f"{_name}: size", _name, "64 MiB", grown(4096 * MIB))
for _name in ("journal", "tracks", "frames", "cached_reply"):
    case(f"{_name}: size", _name, None, grown(4096 * MIB))

for _row in [
    ("values", "r2r_episodes", "64,000,000 values", holding(lambda: b"[" + b"," * 64_000_000)),
    ("lines", "rxr_ce_predictions", "1,000,000 lines", holding(lambda: b"{}\n" * 1_000_001)),
    ("reference path", "r2r_episodes", "1000 items", repeated((0, "path"), 1001)),
    ("goal room", "ndh_episodes", "1000 items", repeated((0, "end_panos"), 1001)),
    ("path", "r2r_predictions", "10000 items", repeated((0, "trajectory"), 10_001)),
    ("path", "r2r_ce_predictions", "10000 items", repeated(("7",), 10_001)),
    ("path", "rxr_ce_predictions", "10000 items", repeated((0, "path"), 10_001)),
    ("episodes", "objectnav_episodes_of_gibson", "200,000 episodes", edited(("episodes",), lambda _: [{}] * 200_001)),
    ("sentences", "demand_sentences", "20,000 sentences", edited((), lambda _: dict.fromkeys(range(20_001), 0))),
    ("characters", "demand_sentences", "1,000 characters", edited((), lambda _: {"a" * 1001: ["Chair"]})),
    ("literal", "fgr2r", "20,000 characters", edited((0, "new_instructions"), lambda _: "[" * 20_001)),
    ("viewpoints", "connectivity", "limit is 5000", repeated((), 5001)),
    ("places", "saved_house", "5000 items", repeated(("places",), 5001)),
    ("boxes", "scn_boxes", "5000 items", repeated(("objects",), 5001)),
    ("activities", "people", "200 items", repeated(("people", 0, "schedule"), 201)),
    ("people", "people", "10000 items", edited(("people",), crowd)),
    ("floors", "map_index", "200 items", repeated(("floors",), 201)),
    ("line", "tsv_features", "4 MiB", grown(4096 * MIB)),
    ("lines", "tsv_features", "1,000,000 lines", holding(lambda: b"\n" * 1_000_001)),
    (
        "numbers",
        "tsv_features",
        "16,384",
        holding(lambda: scenes.feature_line("a", np.zeros(36 * 16_385, "f")).encode()),
    ),
    ("triangles", "ply_scene", "20,000,000", holding(lambda: scenes.PLY.replace("face 1", "face 20000001").encode())),
    ("triangles", "glb_scene", "20,000,000 triangles", many_instances),
    ("nesting", "gltf_scene", "is corrupt", holding(lambda: b"[" * 100_000)),
    ("instances", "obj_scene", "100,000 inst", holding(lambda: b"".join(b"o %d\nf 1\n" % n for n in range(100_001)))),
    ("width", "ply_scene", "5000 m across", holding(lambda: scenes.PLY.replace("2 0 3", "2 0 5001").encode())),
    ("nodes", "glb_avatar", "2,000 nodes", repeated(("nodes",), 2001)),
    ("vertices", "glb_avatar", "300,000 vertices", edited(("accessors", 0, "count"), lambda _: 300_001)),
    ("triangles", "glb_avatar", "100,000 triangles", edited(("accessors", 2, "count"), lambda _: 300_003)),
    ("pixels", "texture", "8192 by 8192", holding(partial(png_header, 8193, 8192))),
    ("pixels", "skybox", "2048 pixels", holding(partial(png_header, 6 * 2049, 2049))),
    ("pixels", "recording_panorama", "8192 by 8192", holding(partial(png_header, 8193, 8192))),
    ("pixels", "map_image", "8192 by 8192", holding(partial(png_header, 100_000, 100_000))),
    ("pixels", "solo_frame", "equal to 8192", edited(("dimension", 0), lambda _: 8193)),
    ("pixels", "solo_depth", "its record says", wide_exr),
    ("size", "urdf", "8 MiB", grown(500 * MIB)),
    ("links", "urdf", "1 to 2,000", holding(lambda: b"<robot>" + b'<link name="a"/>' * 2001 + b"</robot>")),
    ("entities", "urdf", "XML entity", holding(lambda: b'<!DOCTYPE robot [<!ENTITY a "aa">]><robot/>')),
    ("size", "sweet_home_library", "1024 MiB", grown(1024 * MIB + 1)),
    ("model", "sweet_home_library", "64 MiB", holding(lambda: scenes.library(scenes.CATALOGUE, bytes(65 * MIB)))),
    ("catalogue", "sweet_home_library", "is 8 MiB", holding(lambda: scenes.library(" " * 9 * MIB))),
    ("episodes", "inquiry_episodes", "20000 items", repeated(("episodes",), 20_001)),
    ("size", "rating_table", "64 MiB", grown(64 * MIB + 1)),
    ("rows", "rating_table", "20,000 instr", holding(lambda: b"task,instruction\n" + b"a,b\n" * 20_001)),
    ("characters", "consent_form", "50,000 characters", holding(lambda: b"a" * 50_001)),
    ("size", "bridge_token", "1,024 letters", grown(4096 * MIB)),
    ("line of gzip", "gzipped_tsv_features", "4 MiB", holding(bomb)),
    ("size", "ledger", "is damaged", grown(4096 * MIB)),
    ("nesting", "run_episodes", "recursion limit", holding(lambda: b'{"a":' + b"[" * 100_000 + b"\n")),
]:
    case(f"{_row[1]}: {_row[0]}", *_row[1:])


def _features_of_a_house(folder):
    file = put(folder / "views.tsv", scenes.feature_line("a", np.zeros(36 * 16_384, "f")).encode())
    return partial(FeatureFile(file).read, "home", ["a"] * 1000)


CASES["tsv_features: house"] = "2 GiB", _features_of_a_house


def _outcome_under_the_cap(read):
    import resource  # Windows lacks it, and only skips these tests.

    used_bytes = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used_bytes + ROOM_BYTES, before[1]))
    try:
        return "passed over" if read() in (None, []) else "read"
    except InputError as error:
        return f"refused: {error}"
    except Exception as error:
        return repr(error)
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


if __name__ == "__main__":
    for number, (title, (_, prepare)) in enumerate(CASES.items()):
        (folder := Path(sys.argv[1], str(number))).mkdir()
        try:
            outcome = _outcome_under_the_cap(prepare(folder))
        except pytest.skip.Exception as reason:
            outcome = f"skipped: {reason}"
        print(json.dumps([title, outcome]), flush=True)
        shutil.rmtree(folder)
