"""In real Chromium."""

import math
import zipfile
from contextlib import ExitStack
from threading import Event

import pytest
from visitors import TOWN, Study

import askway
from askway.core import Move
from askway.tasks.inquiry import Inquiry
from askway.web.study import Houses

expect = pytest.importorskip("playwright.sync_api", reason="needs the extras: pip install 'askway[dev]'").expect

MARKUP = "<img src=x onerror=alert(1)><b>hi</b>"


def agree(page, name):
    page.get_by_label("A nickname").fill(name)
    page.get_by_role("checkbox").check()
    page.get_by_role("button", name="Take part").click()
    return page


def settled(page):
    expect(page.locator(".viewer")).to_have_attribute("aria-busy", "false")
    return page


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your message")).to_have_value("")


def walk(page, ways):
    for way in ways:
        with page.expect_response("**/api/panorama*"):
            page.locator(".spoke").nth(way).dispatch_event("click")
        settled(page)


def test_two_browsers_finish_an_episode_through_a_reload_and_a_kill_and_its_export_scores(folder, open_page, tmp_path):
    with Study(folder, as_process=True, limit=5) as study:
        owner = open_page(study.link)
        owner.get_by_label("Practice games").fill("0")
        owner.get_by_role("button", name="Make links").click()
        pages = [agree(open_page(owner.get_by_label(f"Link {n}").input_value()), MARKUP) for n in (1, 2)]
        for page in pages:
            page.get_by_role("button", name="Find a partner").click()
        navigator, guide = sorted(map(settled, pages), key=lambda page: page.locator(".role").text_content() == "guide")
        ways = study.ways_to_goal()
        walk(navigator, ways[:1])
        navigator.get_by_role("button", name="Guess").click()
        navigator.get_by_role("button", name="Keep looking").click()
        say(navigator, MARKUP)
        expect(navigator.get_by_role("button", name="Guess")).to_be_disabled()
        expect(guide.locator(".bubble")).to_have_text(MARKUP + MARKUP)
        guide.get_by_placeholder("Find a room").fill("desk")
        guide.locator("button.room:visible").first.click()
        expect(guide.locator(".route li").first).to_contain_text("bedroom")
        guide.get_by_label("Your message").fill("Half a thought")
        expect(settled(guide.reload() and guide).get_by_label("Your message")).to_have_value("Half a thought")
    guide.get_by_role("button", name="Send").click()
    expect(guide.get_by_role("alert")).to_contain_text("connection is lost")
    with Study(folder, port=study.port, limit=5):
        expect(navigator.locator(".bubble p")).to_have_text([MARKUP, "Half a thought"])
        walk(settled(navigator), ways[1:])
        navigator.get_by_role("button", name="Guess").click()
        for page in pages:
            expect(page.locator(".ending")).to_have_text("The goal was reached.")
            page.get_by_label("Very good").check()
            page.get_by_role("button", name="Send rating").click()
            expect(page.get_by_role("heading", name="Game 2 of 10")).to_be_visible()
        expect(owner.get_by_role("cell", name="arrived")).to_be_visible()
        assert not any(page.locator("img[src=x], b b, td b").count() for page in (owner, *pages))
        with owner.expect_download() as download:
            owner.get_by_role("button", name="Download the export").click()
        zipfile.ZipFile(download.value.path()).extractall(out := tmp_path / "out")
    game, episode, site = study.secrets()
    scored = askway.score(
        "dialnav", out / "pairs" / "first_guesses.json", episodes=out / "pairs" / "rain.json", data=out
    ).metrics
    left_m = site.graph.distances[
        site.numbers[game.path[1]], [site.numbers[each] for each in episode["end_panos"]]
    ].min()
    assert (scored["sr"], scored["nsc"], scored["dtc"], scored["ne"]) == (0, 1, 0, pytest.approx(left_m))
    assert len(game.path) == len(ways) + 1 and game.ending["walked_m"] == game.ending["shortest_m"]


def test_a_message_outlasts_a_slow_restart_and_is_sent_once(folder, open_page, monkeypatch):
    with Study(folder, limit=5) as first:
        page = agree(open_page(first.invite("navigator")[0].link), "Ada")
        page.get_by_role("button", name="Start").click()
        settled(page).get_by_label("Your message").fill("Where now?")
    page.get_by_role("button", name="Send").click()
    loading, load = Event(), Houses._load
    monkeypatch.setattr(Houses, "_load", lambda *given: loading.wait(90) and load(*given))
    with ExitStack() as stack:
        stack.callback(loading.set)
        with page.expect_response(lambda reply: "/act" in reply.url and reply.status == 503):
            second = stack.enter_context(Study(folder, port=first.port, limit=5))
        loading.set()
        expect(page.locator(".bubble")).to_have_count(2)
        expect(page.get_by_label("Your message")).to_have_value("")
        assert [each.question for each in second.secrets()[0].dialog] == ["Where now?"]


def test_the_view_shows_what_lies_that_way_and_the_keys_walk_there(study, open_page):
    page = open_page(study.link)
    page.get_by_role("button", name="Navigate, with a program").click()
    agree(page, "Ada").get_by_role("button", name="Start").click()
    settled(page)
    for _ in range(90):
        if page.locator(".way.ahead").count():
            break
        page.keyboard.press("ArrowRight")
    with page.expect_response("**/api/panorama*"):
        page.keyboard.press("ArrowUp")
    assert len(study.secrets()[0].path) == 2
    seen = page.evaluate(
        """async (aims) => {
        const { drawView } = await import("/static/cube.js"), image = new ImageData(1, 1);
        const faceRowColumn = (_, at) => ((at % 48) >> 3) + 256 * Math.floor(at / 48) + 65536 * (at % 8);
        const strip = Uint32Array.from({ length: 6 * 64 }, faceRowColumn);
        return aims.map(([heading, pitch]) => (drawView(image, strip, heading, pitch, 1), [...image.data.slice(0, 3)]));
        }""",
        [(0.6, 0), (math.pi / 2, 0.6), (math.pi, 0), (-math.pi / 2 - 0.6, 0), (0, 1), (0, -1)],
    )
    assert seen == [[0, 3, 6], [1, 0, 3], [2, 3, 3], [3, 3, 0], [4, 6, 3], [5, 0, 3]]


def test_a_town_episode_by_keyboard_reaches_the_shop(tmp_path, open_page):
    with Study(tmp_path / "study", limit=1, settings=TOWN) as study:
        page = agree(open_page(study.invite("town")[0].link), "Ada")
        page.get_by_role("button", name="Start").click()
        say(settled(page), "Which way is it?")
        expect(page.locator(".bubble")).to_have_count(3)
        task = Inquiry(people=40, cars=4)
        world = task.world(task.read(study.folder / "town.json").episodes[0])
        world.accost(study.secrets()[0].dialog[0].answer)
        half = page.locator(".viewer").bounding_box()["width"] / 2
        focal = half / math.tan(1.65 / 2)
        while isinstance(wish := world.expert(), Move):
            # A person has two lengths of step, and turns by dragging.
            length_m = min((0, 0.72, 1.8), key=lambda each: abs(each - math.hypot(wish.forward_m, wish.right_m)))
            pixels = round(focal * math.atan2(wish.right_m, wish.forward_m)) * bool(length_m)
            for part in [pixels // 4] * 4 * bool(pixels // 4):
                page.mouse.move(half, 400)
                page.mouse.down()
                page.mouse.move(half - part, 400)
                page.mouse.up()
            with page.expect_response("**/api/panorama*"):
                page.keyboard.press({0: "Space", 0.72: "Shift+KeyW", 1.8: "ArrowUp"}[length_m])
            settled(page)
            step = study.secrets()[0].events[-1].data
            assert math.hypot(step["forward_m"], step["right_m"]) == pytest.approx(length_m)
            world.step(Move(**step))
        page.get_by_role("button", name="I have arrived").click()
        page.get_by_role("button", name="Yes, I am there").click()
        expect(page.locator(".ending")).to_have_text("The goal was reached.")
        scores = study.secrets()[0].ending["scores"]
        assert (scores["sr"], scores["ndi"]) == (1, 1) and scores["spl"] > 0.8


def test_a_key_does_not_spend_the_last_step_which_is_for_stopping(tmp_path, open_page):
    with Study(tmp_path / "study", limit=1, settings=TOWN | {"town.max_steps": 1}) as study:
        page = settled(open_page(study.begin("town_alone")[0].link))
        page.keyboard.press("ArrowUp")
        expect(page.get_by_role("alert")).to_contain_text("no step left")
        assert study.secrets()[0].outcome is None


def test_generated_instructions_are_rated(study, open_page):
    page = agree(open_page(study.invite("rating", quota=1)[0].link), "Ada")
    expect(page.locator(".quote").nth(1)).to_contain_text("1. ")
    page.get_by_role("group", name="Relevance").get_by_label("Fully").check()
    page.get_by_role("group", name="Rationality").get_by_label("Slightly").check()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    assert (
        list(study.store().marks[1].values()) == [(3, 1)]
        and len({each.system for each in study.store().items.values()}) == 3
    )


def test_the_run_browser_filters_steps_and_compares(study, open_page):
    runs = study.folder.with_name("runs")
    askway.run("vlnce", agent="strider", limit=2, settings={"max_hops": 4, "views": 4}, out=runs / "strider")
    askway.run("vlnce", agent="shortest", limit=2, frames=0, out=runs / MARKUP.replace("/", ""))
    (runs / "broken").mkdir()
    (runs / "broken" / "run.json").write_text("{")
    page = open_page(f"{study.link}/runs")
    expect(page.get_by_text("is damaged")).to_be_visible()
    for box in page.get_by_role("checkbox").all():
        box.check()
    page.get_by_role("button", name="Compare two").click()
    expect(page.get_by_text("2 paired episodes")).to_be_visible()
    page.get_by_role("button", name="A success, B failure").click()
    expert, strider = (page.locator("article").nth(each) for each in (0, 1))
    expect(expert.locator("h2")).to_contain_text(MARKUP.replace("/", ""))
    expect(strider.locator(".choice")).to_contain_text("Step 0: Move")
    expect(strider).to_have_attribute("aria-busy", "false")
    before = [strider.locator(each).get_attribute("src") for each in (".view img", ".map")]
    page.get_by_label("Step", exact=True).fill("12")
    page.get_by_label("Next step").click()
    expect(page.locator(".count")).to_contain_text("Step 13 of")
    expect(strider.locator(".choice")).not_to_contain_text("Step 0:")
    for each, source in zip((".view img", ".map"), before, strict=True):
        expect(strider.locator(each)).not_to_have_attribute("src", source)
    page.get_by_label("Search the episodes").fill("no such words")
    expect(page.get_by_text("No episode matches.")).to_be_visible()
