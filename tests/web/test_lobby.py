"""Pairing, absences, and what counts as a game played."""

import pytest

from askway.web.playing import _house_table, _lobby
from askway.web.playing._news import News


@pytest.fixture
def silent(monkeypatch):
    """The ids of those whose pages are closed. Any request opens one again."""
    ids = set()
    monkeypatch.setattr(_lobby, "_ABSENT_S", 5)
    monkeypatch.setattr(_lobby, "_GONE_S", 30)
    monkeypatch.setattr(News, "silence_s", lambda self, person: 60 * (person in ids))
    monkeypatch.setattr(News, "hear_from", lambda self, person: ids.discard(person))
    return ids


def test_someone_who_was_away_while_waiting_is_paired_on_coming_back(study, silent):
    first, second = study.invite("pair", 2)
    for each in (first, second):
        each.act("consent", name="Ada")
        assert each.act("ready")["stage"] == "waiting"
        silent.add(1)
    assert first.get("state")["stage"] in ("preparing", "playing")


def test_a_player_is_told_that_the_partner_is_gone_and_leaves_at_no_cost(study, silent):
    navigator, guide = study.begin("pair")
    guide_id = study.secrets()[0].people["guide"]
    silent.add(guide_id)
    navigator.until(lambda state: state["game"]["is_partner_gone"])
    guide.get("state")
    navigator.until(lambda state: not state["game"]["is_partner_gone"])
    silent.add(guide_id)
    navigator.until(lambda state: state["game"]["is_partner_gone"])
    state = navigator.act("leave")
    assert (state["stage"], state["played"], state["game"]["outcome"]) == ("ready", 0, "deserted")
    assert study.owner.get("study")["statistics"] == {"dropped": {"a player disappeared": 1}}


def test_a_partners_practice_does_not_use_up_the_quota(study):
    people = [*study.invite("pair", practice=1, quota=1), *study.invite("pair", quota=1)]
    for each in people:
        each.act("consent", name="Ada")
    for stage in ("ready", "done"):
        study.finish(*study.again(people))
        assert [each.state["stage"] for each in people] == [stage] * 2


def test_a_pair_who_have_had_every_episode_are_finished(study):
    people = study.begin("pair", quota=10)
    for _ in range(5):
        people[0].act("leave")
        for each in people:
            each.act("rate", score=3)
        people = study.again(people)
    assert [each.state["stage"] for each in people] == ["done"] * 2


def test_a_game_that_cannot_be_scored_still_ends(study, monkeypatch):
    navigator, _ = study.begin("pair")
    monkeypatch.setattr(_house_table.HouseTable, "_ending", lambda *given: 1 / 0)
    assert navigator.act("leave")["game"]["outcome"] == "fault"
