import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

import askway
from askway import InputError
from askway.core import Ask, Stop


def stored(folder):
    return Path(folder, "episodes.jsonl").read_bytes()


@pytest.mark.parametrize("channel", ["plain", "swapped"])
def test_results_are_identical_with_any_number_of_workers(run, channel):
    options = {"limit": 23, "repeats": 2, "settings": {"channel": channel}}
    one, three = run(out="one", **options), run(out="three", workers=3, **options)
    assert stored("one") == stored("three")
    assert (one.metrics, one.intervals, one.errors) == (three.metrics, three.intervals, 0)


def test_an_episode_depends_on_its_seed_and_not_on_its_company(run):
    run(out="few", limit=4), run(out="many", limit=12), run(out="other", limit=4, seed=1)
    assert stored("many").startswith(stored("few"))
    assert stored("few") != stored("other")


def test_the_same_command_finds_its_folder_and_plays_nothing_again(run):
    options = {"agent": "toys:Logging", "settings": {"log": "log"}, "out": None}
    first, again = run(**options), run(**options, workers=2)
    assert first == again
    assert first.folder.parent == Path("runs")
    assert len(Path("log").read_text().splitlines()) == 10
    assert run(**options, seed=1).folder != first.folder


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 1}, "seed was 0 and is now 1"),
        ({"limit": 11}, "limit was 10"),
        ({"guide": "none"}, "guide was toys:Parrot"),
        ({"settings": {"moves": 3}}, "moves was not set and is now 3"),
        ({"settings": {"channel": "swapped"}}, "channel was plain"),
    ],
)
def test_other_settings_are_refused_and_nothing_is_lost(run, change, named):
    run()
    before = stored("run")
    with pytest.raises(InputError, match=named):
        run(**change)
    assert stored("run") == before


def test_changed_weights_do_not_resume(run):
    options = {"agent": "toys:Weighted", "settings": {"weights": "w.bin"}}
    with pytest.raises(InputError, match="no weights at"):
        run(**options)
    Path("w.bin").write_text("early")
    run(**options)
    Path("w.bin").write_text("later")
    with pytest.raises(InputError, match="weights fingerprint"):
        run(**options)


@pytest.mark.parametrize("lost_bytes", [1, 40, 3000])
def test_a_torn_last_line_is_mended(run, lost_bytes):
    run()
    whole = stored("run")
    Path("run/episodes.jsonl").write_bytes(whole[:-lost_bytes])
    assert askway.report("run")[0].unplayed == 10 - whole[: len(whole) - lost_bytes + 1].count(b"\n")
    run()
    assert stored("run") == whole


def test_a_damaged_line_is_named_and_left_alone(run):
    run()
    lines = stored("run").splitlines(keepends=True)
    for damaged in (b"".join([lines[0], b"{oops\n", *lines[2:]]), b"".join([lines[0], *lines])):
        Path("run/episodes.jsonl").write_bytes(damaged)
        with pytest.raises(InputError, match=r"episodes.jsonl, line 2"):
            run()
        assert stored("run") == damaged


def test_a_folder_saved_by_a_windows_editor_reads_the_same(run):
    before = run()
    for file in Path("run").glob("*.json*"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert askway.report("run") == [before] == [run()]


def test_a_newer_format_asks_for_an_upgrade(run):
    run()
    manifest = Path("run/run.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 2}))
    with pytest.raises(InputError, match="Upgrade"):
        askway.report("run")


def test_a_second_writer_is_refused(run):
    run()
    with FileLock("run/.lock"), pytest.raises(InputError, match="Another run"):
        run()


def test_an_error_is_recorded_as_a_failure_and_retried(run, records):
    options = {"agent": "toys:Troubled", "settings": {"orders": "orders"}}
    clean = run(**options, out="clean")
    Path("orders").write_text("out of cheese")
    assert run(**options).errors == run(**options).errors == 1
    (failed,) = (record for record in records() if "error" in record)
    assert (failed["id"], failed["scores"]["sr"], len(records())) == ("3", 0, 10)
    assert "cheese" in failed["error"]
    assert "toys.py" in failed["traceback"]
    Path("orders").unlink()
    assert run(**options).metrics == clean.metrics
    assert stored("run") == stored("clean")


def test_text_that_cannot_be_stored_fails_only_its_episode():
    class Garbled:
        def reset(self, *, seed):
            pass

        def act(self, observation):
            return Ask("\ud800") if observation.can_ask and observation.instruction.endswith("1") else Stop()

    assert askway.run("toys:Ring", agent=Garbled, limit=3).errors == 1


@pytest.mark.parametrize(("order", "failed"), [("die once", []), ("die always", ["3"])])
def test_a_dead_worker_costs_at_most_the_episode_that_kills_it(run, records, order, failed):
    Path("orders").write_text(order)
    result = run(agent="toys:Troubled", settings={"orders": "orders"}, workers=2)
    assert result.episodes == 10
    assert [record["id"] for record in records() if "error" in record] == failed


def test_a_class_that_no_module_holds_plays_on_workers(run):
    class Homebody:
        def reset(self, *, seed):
            pass

        def act(self, observation):
            return Stop()

    result = run(agent=Homebody, workers=2)
    assert (result.episodes, result.errors, result.metrics["sr"]) == (10, 0, 0)


def running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_kill_9_loses_and_doubles_nothing_and_leaves_no_worker(run):
    command = "-m askway run toys:Ring --agent toys:Logging --set log=log --set pause_s=0.05 --limit 60 --out run"
    threads = {"OMP_NUM_THREADS": "8", "NUMBA_NUM_THREADS": "6"}
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)} | threads
    driver = subprocess.Popen([sys.executable, *command.split(), "--workers", "2"], env=environment)
    try:
        wait_until(lambda: Path("run/episodes.jsonl").exists() and stored("run").count(b"\n") >= 8)
    finally:
        driver.kill()
        driver.wait()
    finished = stored("run").count(b"\n")
    assert finished < 60
    started = [json.loads(line) for line in Path("log").read_text().splitlines()]
    assert {threads for _, _, threads in started} == {"3"}
    wait_until(lambda: not any(running(pid) for pid in {pid for _, pid, _ in started}))

    Path("log").unlink()
    run(agent="toys:Logging", settings={"log": "log", "pause_s": 0.05}, limit=60)
    assert len(Path("log").read_text().splitlines()) == 60 - finished
    run(limit=60, out="unbroken")
    assert stored("run") == stored("unbroken")


def test_repeats_play_the_same_episodes_under_several_seeds(run, records):
    result = run(repeats=3, seed=5)
    by_seed = [[record for record in records() if record["seed"] == seed] for seed in (5, 6, 7)]
    assert len({tuple((record["id"], *record["goals"]) for record in each) for each in by_seed}) == 1
    means = [statistics.mean(record["scores"]["ne"] for record in each) for each in by_seed]
    assert (result.episodes, result.repeats) == (10, 3)
    assert result.metrics["ne"] == pytest.approx(statistics.mean(means))
    assert result.spread["ne"] == pytest.approx(statistics.stdev(means))
    assert result.spread["ne"] > 0


def test_a_metric_without_a_value_is_left_out(run):
    assert list(run(guide="none").metrics) == ["sr", "ne"]


def test_labels_declare_privilege(run):
    assert run().labels["privileged"] == "no"
    assert run(agent="shortest", out="cheat").labels["privileged"] == "agent"


def test_a_swapped_channel_gives_another_houses_answers_in_order_then_again(run, records):
    run(out="plain")
    assert run(settings={"channel": "swapped"}).labels["channel"] == "swapped"
    plain, cycled = {record["id"]: record for record in records("plain")}, False
    for record in records():
        donor = plain[record["donor"]]
        given, heard = ([turn["answer"] for turn in each["trajectory"]["dialog"]] for each in (donor, record))
        assert donor["scene"] != record["scene"]
        assert heard == (given * 4)[: len(heard)]
        cycled |= len(heard) > len(given)
    assert cycled


def test_a_reworded_channel_changes_both_ways_and_records_what_was_heard(run, records, monkeypatch):
    monkeypatch.setattr("askway.language.reword", lambda text, *, rng, max_words: f"<{text}>")
    run(settings={"channel": "reworded"})
    turn = records()[0]["trajectory"]["dialog"][0]
    assert (turn["question"], turn["answer"]) == ("Where now?", "<Find it. 0 / 1 / <Where now?>>")


def test_settings_reach_whoever_has_them(run, records):
    run(settings={"moves": "1", "question": "Lost."})
    assert {len(record["trajectory"]["path"]) for record in records()} == {2}
    assert records()[0]["trajectory"]["dialog"][0]["question"] == "Lost."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"settings": {"mooves": 1}}, r"Did you mean moves\?.*question, pause_s.*channel"),
        ({"settings": {"moves": "many"}}, "moves=many"),
        ({"settings": {"pause_s": "nan"}}, "pause_s=nan"),
        ({"settings": {"weights": "w"}}, "takes no weights"),
        ({"settings": {"channel": "noisy"}}, "no channel"),
        ({"settings": {"channel": "swapped"}, "guide": "none"}, "needs an agent and a guide"),
        ({"settings": {"channel": "swapped"}, "limit": 1}, "at least two"),
        ({"model": "large"}, "openai/NAME or hf/NAME"),
        ({"agent": "toys:Parrot"}, "cannot be the agent"),
        ({"agent": object()}, "Pass the class"),
        ({"episodes": "file.json"}, "go together"),
        ({"split": "test"}, "--split"),
        ({"limit": 0}, "--limit"),
        ({"repeats": -1}, "--repeats"),
        ({"workers": 0}, "--workers"),
    ],
)
def test_mistakes_are_found_before_anything_is_written(run, options, message):
    with pytest.raises(InputError, match=message):
        run(**options)
    assert not Path("run").exists()
