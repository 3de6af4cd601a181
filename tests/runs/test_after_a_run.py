import gzip
import json
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import askway
from askway import InputError
from askway.geometry import PlaceGraph
from askway.runs.maps._inference import Footprint, floor_heights


def test_compare_pairs_the_episodes_that_both_runs_have(run):
    few, _ = run(out="a"), run(out="b", agent="shortest", limit=15)
    comparison = askway.compare("a", "b")
    assert (comparison.first.episodes, comparison.second.episodes, comparison.unpaired) == (10, 10, 5)
    assert comparison.differences == pytest.approx({"sr": 1 - few.metrics["sr"], "ne": -few.metrics["ne"]})
    assert comparison.intervals["ne"][1] < 0
    assert askway.compare("a", "a").intervals["ne"] == (0, 0)


def test_compare_does_not_pair_different_episodes_that_share_an_id(run):
    run(out="a"), run(out="b", settings={"words": "Seek it."})
    with pytest.raises(InputError, match="no episode in common"):
        askway.compare("a", "b")


def test_export_writes_the_first_seed(run, records):
    run(repeats=2)
    exported = json.loads(gzip.decompress(askway.export("run", to="new/submission.json.gz").read_bytes()))
    assert exported == {each["id"]: [visit["place"] for visit in each["trajectory"]["path"]] for each in records()[:10]}


def test_export_refuses_overlaps_unfinished_runs_and_its_own_files(run):
    run(), run(out="twin")
    with pytest.raises(InputError, match="Episode 0 is in both"):
        askway.export("run", "twin", to="submission.json")
    with pytest.raises(InputError, match="part of a run"):
        askway.export("run", to="run/run.json")
    file = Path("run/episodes.jsonl")
    file.write_text(file.read_text().partition("\n")[2])
    with pytest.raises(InputError, match="9 of its 10"):
        askway.export("run", to="submission.json")


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.stored = [], {}
        self.feed(Path(file).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        if self.tags and self.tags[-1][0] == "script":
            self.stored.setdefault(self.tags[-1][1].get("id"), text)


def test_the_report_stands_alone_and_keeps_text_as_text(run):
    markup = "</script><img src=x> <!-- & é"
    page = Page(run(settings={"question": markup, "words": markup}).report)
    assert not [tag for tag, attributes in page.tags if tag == "img" or {"src", "href"} & set(attributes)]
    assert json.loads(page.stored["e0"])["dialog"][0][0] == markup
    assert [row[4] for row in json.loads(page.stored["index"])] == [f"{markup} {number}" for number in range(10)]
    for number in range(10):
        shared = re.findall(r"data-shared='(\d+)'", page.stored[f"m{number}"])
        assert any(f"s{each}" in page.stored for each in shared)


def test_one_page_can_hold_several_runs(run):
    results = [run(out="a"), run(out="b", agent="shortest")]
    assert askway.report("a", "b", to="both.html") == results
    outcomes = [(row[0], row[5]) for row in json.loads(Page("both.html").stored["index"])]
    assert outcomes.count((1, "success")) == 10
    assert outcomes.count((0, "success")) == round(results[0].metrics["sr"] * 10)


def test_a_map_shows_each_question_and_guess_as_svg_and_png(run, records):
    run()
    record = max(records(), key=lambda each: len(each["trajectory"]["dialog"]))
    svg = ElementTree.parse(askway.render_map("run", episode=record["id"], to="map.svg")).getroot()
    styles = [element.get("class") for element in svg.iter()]
    turns = len(record["trajectory"]["dialog"])
    assert styles.count("m-asked") == styles.count("m-guessed") == turns + 1  # One more is in the legend.
    assert {"m-walked", "m-reference", "m-start", "m-goal"} <= set(styles)
    assert {"Floor 1 of 2", "2 m"} <= set(svg.itertext())
    with Image.open(askway.render_map("run", episode=record["id"], to="map.PNG")) as image:
        assert image.size == (3 * int(svg.get("width")), 3 * int(svg.get("height")))
        colours = {colour for _, colour in image.getcolors(10**6)}
    assert (0x00, 0x72, 0xB2) in colours
    assert len(colours) > 100  # Edges are blended.


@pytest.mark.parametrize(
    ("options", "message"),
    [({"episode": "77"}, "no episode '77'"), ({"to": "map.pdf"}, ".svg or .png"), ({"seed": 3}, "no repeat")],
)
def test_render_names_the_mistake(run, options, message):
    run()
    with pytest.raises(InputError, match=message):
        askway.render_map("run", **{"episode": "0", "to": "map.svg"} | options)


def test_floors_are_found_despite_stairs_and_uneven_tripods():
    heights = [1.4, 1.5, 1.6, 1.5, 1.4, 2.1, 2.9, 3.7, 4.4, 4.5, 4.3, 4.4, 4.5]
    graph = PlaceGraph([(2 * x, 0, z) for x, z in enumerate(heights)], [(x, x + 1) for x in range(12)])
    assert floor_heights(graph) == pytest.approx([1.5, 4.4], abs=0.1)


def footprint(points, edges):
    graph = PlaceGraph([(x, y, 0) for x, y in points], edges)
    return Footprint(graph, np.arange(len(graph)), graph.edges)


def test_a_ring_of_corridors_has_an_outer_wall_and_a_core():
    ring = footprint([(0, 0), (8, 0), (8, 8), (0, 8)], [(0, 1), (1, 2), (2, 3), (3, 0)])
    (outer, is_hole), (core, core_is_hole) = ring.outlines()
    assert (is_hole, core_is_hole, len(outer), len(core)) == (False, True, 4, 4)
    assert outer.min() < 0 < core.min() < core.max() < 8 < outer.max()


def test_a_wall_parts_places_that_are_close_but_a_long_walk_apart():
    (wall,) = footprint([(0, 0), (0, 6), (1, 6), (1, 0)], [(0, 1), (1, 2), (2, 3)]).inner_walls()
    assert 0 < wall[0, 0] == wall[1, 0] < 1
    assert wall[:, 1].min() < 0 < 4 < wall[:, 1].max() < 6
