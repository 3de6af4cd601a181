import csv
import io
import json
import zipfile

import pytest
import trimesh
from PIL import Image
from typer.testing import CliRunner
from visitors import Study

import askway
from askway.cli._commands import app
from askway.core import Stop
from askway.geometry import wrap_angle
from askway.runs.browsing import BrowsedRun
from askway.web.exporting._rain import segment_records
from askway.web.study import Game, Said
from askway.worlds import Matterport


def converse(navigator, guide, question="Which way?", answer="Down the stairs."):
    navigator.act("say", text=question)
    guide.act("say", text=answer)
    navigator.in_turn()


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file.read_text(encoding="utf-8-sig"))))


def test_the_papers_filters_decide_what_is_exported(study, tmp_path):
    people = study.begin("pair", names=("=cmd()", "@Bo"), practice=1)
    study.finish(*people)
    navigator, guide = study.again(people)
    for _ in range(6):
        converse(navigator, guide, '+1, "left"?', "-2 floors")
    study.finish(navigator, guide)
    study.finish(*study.again(people))
    assert study.owner.http.post("games/3", json={"is_excluded": True}).is_success
    study.begin("pair")[0].act("leave")
    study.finish(*(gone := study.begin("pair", names=("Private", "Ed"))))
    gone[0].act("withdraw")
    study.finish(*study.begin("navigator"))
    said = CliRunner().invoke(app, ["export", str(study.folder), "--to", str(out := tmp_path / "out")])
    assert said.exit_code == 0 and "first guess: sr" in said.output
    games, figures = rows_of(out / "games.csv"), json.loads((out / "statistics.json").read_text())
    assert [(each["dropped"], each["review"]) for each in games] == [
        ("practice", ""),
        ("", "many turns"),
        ("excluded", ""),
        ("given up", ""),
        ("", ""),
    ]
    assert {games[0]["navigator"], games[0]["guide"]} == {"'=cmd()", "'@Bo"} and "Private" not in str(games)
    assert rows_of(out / "turns.csv")[0] == {
        "game": "2",
        "turn": "1",
        "question": '\'+1, "left"?',
        "answer": "'-2 floors",
    }
    (record,) = json.loads((out / "pairs" / "rain.json").read_text())
    assert record["dialog"][0]["q"] == '+1, "left"?' and (record["meta"]["nav_score"], record["meta"]["gui_score"]) == (
        5,
        4,
    )
    assert {
        key: figures["pairs"][key] for key in ("episodes", "segments", "turns", "detour", "words in an answer")
    } == {"episodes": 1, "segments": 7, "turns": 6, "detour": 1, "words in an answer": 2}
    assert figures["with_guide"]["episodes"] == 1 and figures["dropped"]["withdrawn"] == 1
    assert (figures["pairs"]["first guess: sr"], figures["pairs"]["with lost games: first guess: sr"]) == (1, 0.5)
    assert "pairs/rain_segment.json" in zipfile.ZipFile(io.BytesIO(study.owner.http.get("export").content)).namelist()
    assert CliRunner().invoke(app, ["export", str(study.folder), "--to", str(out)]).exit_code == 2


def test_an_export_goes_straight_into_run_score_and_train(tmp_path):
    with Study(tmp_path / "study", limit=6) as study:
        people = study.begin("pair")
        for _ in range(2):
            study.walk(people[0], study.ways_to_goal()[:1])
            converse(*people)
            study.finish(*people)
            people = study.again(people)
    out = askway.export_study(tmp_path / "study", to=tmp_path / "out").folder
    whole, segments = out / "pairs" / "rain.json", out / "pairs" / "rain_segment.json"
    people = askway.score(
        "dialnav", out / "pairs" / "first_guesses.json", episodes=whole, data=out, out=tmp_path / "people"
    )
    assert (people.episodes, people.houses, people.metrics["spl"], people.metrics["dtc"]) == (2, 2, pytest.approx(1), 1)
    scout = askway.run("dialnav", episodes=whole, data=out, out=tmp_path / "scout")
    assert scout.errors == 0 and "challenge_score" in scout.metrics
    assert askway.compare(people.folder, scout.folder).unpaired == 0
    assert askway.run("dialnav", episodes=segments, data=out, agent="shortest", out=tmp_path / "parts").episodes == 4
    pytest.importorskip("torch", reason="needs the extra: pip install 'askway[learn]'")
    trained = askway.train(
        "duet",
        task="dialnav",
        episodes=segments,
        data=out,
        preset="tiny",
        settings={"steps": 2},
        out=tmp_path / "weights",
    )
    assert trained.weights.exists()


def test_a_saved_house_plays_as_the_generated_one_does(drawn_study, tmp_path):
    saved = askway.run("dialnav", episodes=drawn_study / "episodes.json", data=drawn_study, limit=2, out=tmp_path / "a")
    assert saved.metrics == askway.run("dialnav", limit=2, out=tmp_path / "b").metrics


def test_segments_are_cut_as_the_authors_cut_theirs(shared_data):
    houses = Matterport(shared_data)
    for theirs in json.loads((shared_data / "rain" / "segment_samples.json").read_text()):
        dialog = [
            Said(each["nav_idx"], each["q"], answer=each["a"], gui_idx=each["gui_idx"])
            for each in theirs["_full_dialog"]
        ]
        game = Game(
            id=theirs["episode_idx"],
            kind="house",
            episode="",
            is_practice=False,
            people={},
            path=theirs["_full_trajectory"],
            dialog=dialog,
        )
        assert list(segment_records(game, theirs, houses.layout(theirs["scan"])))[theirs["_chat_idx"]] == theirs


def test_a_matterport_house_has_captions_unless_it_has_skyboxes(shared_data, tmp_path):
    episodes, data = shared_data / "rain" / "holistic_samples" / "val_seen.json", tmp_path / "data"
    with Study(tmp_path / "words", episodes=episodes, data=shared_data, limit=1) as study:
        navigator, guide = study.begin("pair")
        assert len(navigator.game["words"]) == 8 and all(each["lines"] for each in navigator.game["words"])
        assert {"bedroom", "kitchen"} <= {each["kind"] for each in guide.get("house")["rooms"]}
        for way in json.loads(episodes.read_text())[0]["nav_trajectory"][1:2]:
            assert way.encode() not in b"".join(navigator.heard)
    episode = json.loads(episodes.read_text())[0]
    (photos := data / episode["scan"] / "matterport_skybox_images").mkdir(parents=True)
    (data / "connectivity").mkdir()
    for file in (shared_data / "connectivity").glob("*_connectivity*"):
        (data / "connectivity" / file.name).symlink_to(file)
    Image.new("RGB", (96, 16), "red").save(photos / f"{episode['start_pano']}_skybox_small.jpg")
    with Study(tmp_path / "photos", episodes=episodes, data=data, limit=1) as study:
        navigator, guide = study.begin("pair")
        strip = Image.open(
            io.BytesIO(navigator.http.get("panorama", params={"place": navigator.game["place"]}).content)
        )
        assert navigator.game["words"] is None and strip.getpixel((50, 50)) == pytest.approx((255, 0, 0), abs=3)
        assert len(guide.get("house")["rooms"]) > 3
        assert "no captions" in study.owner.http.post("invitations", json={"activity": "guide"}).text


def test_a_users_mesh_is_played_and_exported(tmp_path):
    scene, boxes = trimesh.Scene(), {"floor": ((14, 0.1, 4), (0, -0.05, 0)), "sofa": ((1.5, 0.8, 0.8), (5.5, 0.4, 1.4))}
    for name, (size, middle) in boxes.items():
        scene.add_geometry(trimesh.creation.box(size).apply_translation(middle), node_name=name, geom_name=name)
    scene.export(mesh := tmp_path / "my hall.glb")
    with Study(tmp_path / "study", limit=2, settings={"scene": mesh}) as study:
        navigator, guide = study.begin("pair")
        assert navigator.game["hint"] == "The goal room contains a sofa."
        assert navigator.http.get("panorama", params={"place": navigator.game["place"]}).is_success
        assert min(abs(wrap_angle(way["bearing"] - navigator.game["heading"])) for way in navigator.game["ways"]) < 0.01
        assert any("living room" in each["name"] for each in guide.get("house")["rooms"])
        study.finish(navigator, guide)
    mesh.unlink()
    out = askway.export_study(tmp_path / "study", to=tmp_path / "out").folder
    assert (
        askway.run(
            "dialnav", episodes=out / "pairs" / "rain.json", data=out, agent="shortest", out=tmp_path / "run"
        ).metrics["sr"]
        == 1
    )
    run = BrowsedRun(tmp_path / "run")
    (episode,) = map(run.episode, run.rows)
    assert any("sofa" in episode.view(step) for step in range(episode.story["steps"]))


class Hasty:
    def reset(self, *, seed):
        pass

    def act(self, observation):
        return Stop()


def test_an_agents_wrong_guess_is_in_its_success_rate(folder):
    with Study(folder, limit=5, agent=f"{__name__}:Hasty") as study:
        study.begin("guide")[0].in_turn()
        study.finish(*study.begin("navigator"))
        figures = study.owner.get("study")["statistics"]
    assert [figures[each]["with lost games: first guess: sr"] for each in ("with_agent", "with_guide")] == [0, 1]


@pytest.mark.parametrize("damage", [lambda all: all[1:], lambda all: [{"instr_id": 0}], lambda all: {"a": 1}])
def test_damaged_episodes_stop_an_export_with_their_name(study, tmp_path, damage):
    study.finish(*study.begin("pair"))
    (file := study.folder / "episodes.json").write_text(json.dumps(damage(json.loads(file.read_text()))))
    with pytest.raises(askway.InputError, match=r"episodes\.json"):
        askway.export_study(study.folder, to=tmp_path / "out")
    assert not (tmp_path / "out").exists()
