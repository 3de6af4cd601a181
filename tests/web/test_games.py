import json
import time

import pytest
from visitors import TOWN, Study

import askway
from askway.web.playing import _table


def test_a_pair_plays_by_dialnavs_rules(study):
    navigator, guide = study.begin("pair")
    assert navigator.game["hint"] == guide.game["hint"] and {navigator.game["partner"], guide.game["partner"]} == {
        "Ada",
        "Bo",
    }
    assert "Wait for a question" in guide.attempt("say", text="Hello").text
    navigator.act("say", text="  Where\nam I? ")
    way = navigator.game["ways"][0]["key"]
    assert [
        navigator.attempt(*each[:1], **each[1]).status_code
        for each in [("move", {"place": way}), ("guess", {}), ("say", {"text": "Hi"})]
    ] == [409] * 3
    assert guide.in_turn()["game"]["chat"] == [["Where am I?", None]]
    guide.act("move", place="0")
    assert guide.attempt("guess").status_code == 403
    guide.act("say", text="Go downstairs.")
    assert navigator.in_turn()["game"]["chat"] == [["Where am I?", "Go downstairs."]]
    assert navigator.act("guess")["game"]["wrong_guesses"] == 1
    assert "No way leads" in navigator.attempt("move", place="0").text
    study.finish(navigator, guide)
    assert (
        navigator.state["stage"] == guide.state["stage"] == "ready"
        and navigator.attempt("rate", score=1).status_code == 409
    )


def test_the_guide_hears_the_same_wherever_the_navigator_goes(study):
    navigator, guide = study.begin("pair")

    def heard():
        state = guide.get("state")
        del state["game"]["seconds_left"]
        return state, guide.get("house")

    before = heard()
    study.walk(navigator, study.ways_to_goal()[:3])
    navigator.act("guess")
    assert heard() == before
    _, episode, site = study.secrets()
    assert site.names[int(guide.game["place"])] in episode["end_panos"]


def test_the_navigator_is_sent_nothing_of_the_goal_or_the_house(study):
    navigator, _ = study.begin("pair")
    fields, (_, episode, site) = set(navigator.game), study.secrets()
    assert fields == {
        "id",
        "kind",
        "role",
        "is_practice",
        "partner",
        "hint",
        "turn",
        "ways",
        "words",
        "place",
        "chat",
        "heading",
        "wrong_guesses",
        "seconds_left",
        "is_partner_gone",
    }
    assert navigator.http.get("house").status_code == 403
    assert navigator.http.get("panorama", params={"place": navigator.game["place"]}).content[:2] == b"\xff\xd8"
    for other in (navigator.game["ways"][0]["key"], site.numbers[episode["end_panos"][0]]):
        assert navigator.http.get("panorama", params={"place": other}).status_code == 404
    study.walk(navigator, study.ways_to_goal())
    assert set(navigator.game) == fields
    assert not any(
        json.dumps(name).encode() in each for name in (*site.names, episode["scan"]) for each in navigator.heard
    )


def test_the_guide_has_the_rooms_and_the_shortest_path_from_any_place(study):
    _, guide = study.begin("pair")
    house, (_, episode, site) = guide.get("house"), study.secrets()
    goals, rooms = [site.numbers[each] for each in episode["end_panos"]], house["rooms"]
    assert house["summary"] == f"This house has {len(house['floors'])} floors and {len(rooms)} rooms."
    (goal,) = (each for each in rooms if each["is_goal"])
    assert (
        episode["target"] in goal["objects"] and goal["distance_m"] == 0 and all(each["area_m2"] > 1 for each in rooms)
    )
    for room in rooms:
        route = guide.act("move", place=str(room["middle"]), by="room")["game"]["route"]
        assert route[0] == room["middle"] and route[-1] in goals
        assert guide.game["route_m"] == pytest.approx(site.graph.distances[route[0], goals].min(), abs=0.01)


def test_consent_comes_first_then_practice_and_roles_are_drawn(study):
    (stranger,) = study.invite("pair")
    assert stranger.attempt("ready").status_code == 403 and "voluntary" in stranger.get("state")["consent"]
    people, navigators = study.begin("pair", practice=1, quota=4), []
    for _ in range(5):
        navigators.append((people[0].state["name"], people[0].game["is_practice"]))
        study.finish(*people)
        people = study.again(people)
    assert [each[1] for each in navigators] == [True] + [False] * 4 and {each[0] for each in navigators} == {
        "Ada",
        "Bo",
    }
    assert people[0].state["stage"] == "done"
    assert [each.episode for each in study.store().games.values()] == ["4", "0", "1", "2", "3"]


def test_a_game_ends_at_its_time_limit(study, monkeypatch):
    navigator, guide = study.begin("pair")
    assert 21 * 60 < navigator.game["seconds_left"] <= 22 * 60
    monkeypatch.setattr(_table, "time", type("Later", (), {"time": staticmethod(lambda: time.time() + 22 * 60)}))
    assert guide.until(lambda state: state["stage"] == "rating")["game"]["outcome"] == "timeout"
    assert "over" in navigator.attempt("guess").text


def test_a_request_that_is_sent_again_happens_once(study):
    navigator, _ = study.begin("pair")
    way = navigator.game["ways"][0]["key"]
    for kind, details in [("move", {"place": way}), ("say", {"text": "Hello?"})]:
        for _ in range(2):
            navigator.act(kind, id=kind, **details)
    game = study.secrets()[0]
    assert len(game.path) == 2 and len(game.dialog) == 1


def test_a_killed_server_loses_nothing_that_it_acknowledged(folder):
    with Study(folder, as_process=True, limit=5) as first:
        navigator, guide = first.begin("pair")
        first.walk(navigator, first.ways_to_goal()[:2])
        navigator.act("say", text="And now?")
        guide.act("move", place="3")
        before = [each.get("state")["game"] for each in (navigator, guide)]
        first.close()
        with Study(folder, port=first.port, limit=5) as second:
            assert second.link == first.link
            after = [each.until(lambda state: state["stage"] == "playing")["game"] for each in (navigator, guide)]
            assert [each | {"seconds_left": 0} for each in after] == [each | {"seconds_left": 0} for each in before]
            guide.act("say", text="Carry on.")
            navigator.in_turn()
            second.finish(navigator, guide)


def test_a_program_guides_a_person(study):
    (navigator,) = study.begin("navigator")
    navigator.act("say", text="I'm in a bedroom with a blue bed and a desk. Which way?")
    ((_, answer),) = navigator.in_turn()["game"]["chat"]
    assert len(answer.split()) > 5 and study.secrets()[0].agent == "remote"


def test_an_agent_that_is_given_its_usual_answers_walks_as_in_a_run(study, tmp_path):
    settings = {"knowledge": "shared"}
    run = askway.run(
        "dialnav",
        episodes=study.folder / "episodes.json",
        data=study.folder,
        settings=settings,
        limit=1,
        out=tmp_path / "run",
    )
    played = json.loads((run.folder / "episodes.jsonl").read_text())["trajectory"]
    (guide,) = study.begin("guide")
    for turn in played["dialog"]:
        assert guide.in_turn()["game"]["chat"][-1] == [turn["question"], None]
        guide.act("say", text=turn["answer"])
    assert guide.in_turn()["game"]["outcome"] == "arrived"
    assert played["dialog"] and study.secrets()[0].path == [each["place"] for each in played["path"]]


class Broken:
    def reset(self, *, seed):
        pass

    def act(self, observation):
        raise ZeroDivisionError


def test_an_agent_that_raises_costs_only_its_game(folder):
    with Study(folder, limit=5, agent=f"{__name__}:Broken") as study:
        (guide,) = study.begin("guide")
        state = guide.until(lambda state: state["stage"] == "ready")
        assert state["game"]["outcome"] == "fault" and state["played"] == 0


def test_a_walk_in_town_survives_a_restart_and_scores_as_its_export_does(tmp_path):
    with Study(tmp_path / "study", limit=1, settings=TOWN) as first:
        (walker,), (alone,) = first.begin("town"), first.begin("town_alone")
        assert walker.game["directions"] == alone.game["directions"]
        assert (
            "no questions" in alone.attempt("say", text="Where is it?").text and alone.act("leave")["stage"] == "ready"
        )
        assert walker.act("say", text="Could you say that again?")["game"]["chat"][0][1] and not walker.game["can_ask"]
        for _ in range(3):
            before = walker.act("step", heading=0.5, ahead=0.3)["game"]
        picture = walker.http.get("panorama", params={"place": before["place"]}).content
        first.close()
        with Study(tmp_path / "study", port=first.port, limit=1, settings=TOWN) as second:
            after = walker.until(lambda state: state["stage"] == "playing")["game"]
            assert after | {"seconds_left": 0} == before | {"seconds_left": 0} and after["steps_left"] == 97
            assert walker.http.get("panorama", params={"place": after["place"]}).content == picture
            assert walker.act("guess")["game"]["outcome"] == "missed"
            assert second.secrets()[0].ending["walk"]["stopped"] is False
    exported = askway.export_study(tmp_path / "study", to=tmp_path / "out")
    files, figures = exported.folder / "town_asking", exported.statistics["town_asking"]
    scored = askway.score(
        "inquiry", files / "walks.json", episodes=files / "episodes.json", settings={"people": 40, "cars": 4}
    )
    assert figures == pytest.approx({"episodes": 1} | dict(scored.metrics)) and (figures["ndi"], figures["steps"]) == (
        1,
        4,
    )
    assert exported.statistics["town_alone"]["sr"] == 0


def test_ratings_are_blind_and_can_come_from_a_table(folder, tmp_path):
    (table := tmp_path / "steps.csv").write_text(
        '\ufeffTask,Instruction,System\r\nDust,"1. Go\r\n2. Dust",secret\r\n\r\nMop,=1+1,other\r\n', newline=""
    )
    with Study(folder, limit=5, rate=[table]) as study:
        (rater,), seen = study.invite("rating"), []
        rater.act("consent", name="Cy")
        assert rater.attempt("mark", item=rater.state["item"]["id"], relevance=4, rationality=0).status_code == 422
        while rater.state["stage"] == "marking":
            seen.append(item := rater.state["item"])
            rater.act("mark", item=item["id"], relevance=3 * (item["task"] == "Dust"), rationality=1)
        assert {each["steps"] for each in seen} == {"1. Go\n2. Dust", "=1+1"} and not any(
            b"secret" in each for each in rater.heard
        )
    exported = askway.export_study(folder, to=tmp_path / "out")
    assert exported.statistics["ratings of secret"] == {"ratings": 1, "relevance": 3, "rationality": 1}
    assert "Mop,'=1+1,other,0,1" in (exported.folder / "ratings.csv").read_text()
