import json
import sys
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

from askway.cli._commands import app
from askway.core import InputError, Profile
from askway.worlds.town import Activity, Resident
from askway.worlds.town.residents import make_residents, read_residents, write_residents
from askway.worlds.town.residents._schedules import PLACES

sys.path.append(str(Path(__file__).parents[2] / "models"))
from mocks import MockServer, says

BAKER = {
    "age": 41,
    "gender": "woman",
    "culture": "North American",
    "occupation": "baker",
    "personality": "brisk",
    "familiarity": "local",
    "clothes": "a white jacket and grey trousers",
    "schedule": [{"at": "04:30", "doing": "work", "place": "bakery"}, {"at": "19:00", "doing": "home"}],
}
AS_READ = Resident(
    Profile(**{key: value for key, value in BAKER.items() if key not in ("clothes", "schedule")}),
    (Activity(4.5, "work", "bakery"), Activity(19, "home")),
    "a white jacket and grey trousers",
)


@pytest.fixture(scope="module")
def residents():
    return make_residents(600, seed=0)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "people.json"


def doing_at(resident, hour):
    return ([each for each in resident.schedule if each.start_h <= hour] or resident.schedule)[-1].doing


def people(*options, status=0):
    result = CliRunner().invoke(app, ["people", *map(str, options)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def test_fewer_residents_are_the_first_of_more_and_another_seed_gives_others(residents):
    assert make_residents(20, seed=0) == residents[:20]
    assert not set(make_residents(20, seed=1)) & set(residents)


def test_profiles_are_varied_and_occupations_fit(residents):
    profiles = [each.profile for each in residents]
    shares = {key: count / len(profiles) for key, count in Counter(each.familiarity for each in profiles).items()}
    assert shares == pytest.approx({"local": 0.5, "regular": 0.35, "visitor": 0.15}, abs=0.05)
    assert len({each.culture for each in profiles}) >= 15
    assert len({each.occupation for each in profiles}) >= 25
    assert max(each.age for each in profiles if each.occupation in ("pupil", "student")) <= 26
    assert min(each.age for each in profiles if each.occupation == "pensioner") >= 63
    assert {each.familiarity for each in profiles if each.occupation == "tourist"} == {"visitor"}


def test_schedules_are_in_order_and_follow_from_the_profile(residents):
    for resident in residents:
        starts = [each.start_h for each in resident.schedule]
        assert starts == sorted(set(starts)) and 0 <= starts[0] < starts[-1] < 24
        assert {each.place for each in resident.schedule} <= {"", *PLACES}
        workplaces = {each.place for each in resident.schedule if each.doing == "work"}
        if resident.profile.occupation == "baker":
            assert workplaces == {"bakery"}
        if resident.profile.occupation == "pensioner":
            assert not workplaces and doing_at(resident, 3) == "home"
        if resident.profile.occupation == "police officer":
            assert doing_at(resident, 3) != "home" and doing_at(resident, 11) == "home"


@pytest.mark.parametrize(("hours", "least"), [(range(8, 19), 0.48), (range(19, 24), 0.3), (range(7), 0.18)])
def test_someone_is_always_outdoors(residents, hours, least):
    for hour in hours:
        outdoors = sum(doing_at(each, hour) in ("stroll", "sit", "chat", "wait") for each in residents)
        assert least < outdoors / len(residents) < 0.85


def test_clothes_are_varied_and_fit_the_work(residents):
    assert len({each.clothes for each in residents}) > len(residents) / 2
    for resident in residents:
        if resident.profile.occupation == "road worker":
            assert resident.clothes.startswith(("an orange jacket", "a yellow jacket"))
        assert not (resident.profile.occupation == "lawyer" and "trainers" in resident.clothes)


def test_the_command_writes_what_is_read_back(residents, file):
    people("--count", 30, "--to", file)
    assert read_residents(file) == residents[:30]
    write_residents([], file)
    assert read_residents(file) == ()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.upper().encode(),
        lambda text: text.replace("04:30", " 4:30").replace("19:00", "7:00 PM").encode(),
    ],
)
def test_other_ways_to_save_the_file_give_the_same(file, saved):
    backwards = BAKER | {"schedule": BAKER["schedule"][::-1]}
    file.write_bytes(saved(json.dumps({"version": 1, "people": [backwards]}, indent=1)))
    assert read_residents(file) == (AS_READ,)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"age": 300}, r"people\[1\].age is 300: .* 110"),
        ({"familiarity": "native"}, "familiarity is 'native': .*'local', 'regular' or 'visitor'"),
        ({"clothes": " "}, "clothes is '': write it in words"),
        ({"hieght": 2}, r"people\[1\].hieght"),
        ({"AGE": 2}, "keep one of the two keys 'age'"),
        ({"schedule": []}, "at least 1 item"),
        ({"schedule": [{"at": 7.30, "doing": "sit"}]}, r'schedule\[0\].at is 7.3: give a time from "00:00"'),
        ({"schedule": [{"at": "24:10", "doing": "sit"}]}, "give a time"),
        ({"schedule": [{"at": "7:30", "doing": "sit", "place": "moon"}]}, "'moon': .* one of: cafe"),
        ({"schedule": [{"at": "7:30", "doing": "sit"}, {"at": "07:30", "doing": "eat"}]}, "start at 07:30: keep one"),
    ],
)
def test_a_fault_names_the_file_the_person_and_the_cure(file, change, message):
    file.write_text(json.dumps({"version": 1, "people": [BAKER, BAKER | change]}))
    with pytest.raises(InputError, match=f"people.json: .*{message}"):
        read_residents(file)


def test_a_newer_file_is_refused(file):
    file.write_text(json.dumps({"version": 2, "people": [{"name": "Ada"}]}))
    with pytest.raises(InputError, match=r"version is 2: .*upgrade"):
        read_residents(file)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--count -1", "0 to 10,000"),
        ("--set model.reasks=1", "need a model"),
        ("--set age=3", "no setting 'age'"),
        ("--model gpt", "no model 'gpt'"),
    ],
)
def test_a_mistake_in_the_command_writes_nothing(file, options, message):
    assert message in people(*options.split(), "--to", file, status=2).stderr
    assert not file.exists()


@pytest.fixture
def server():
    pytest.importorskip("openai", reason="needs the extra: pip install 'askway[openai]'")
    mock = MockServer(then=says("I would rather not."))
    yield mock
    mock.stop()


def test_a_model_writes_each_stage_from_the_one_before_and_is_corrected(server, file, residents):
    day = [{"at": f"{hour:02}:00", "doing": "stroll", "place": "square"} for hour in (18, 6, 9, 12)]
    character = {"culture": "Icelandic", "occupation": "glass blower", "personality": "precise"}
    wrong_day = [*day[:3], {"at": "13:00", "doing": "work", "place": "furnace"}]
    replies = [character, {"schedule": wrong_day}, {"schedule": day}, {"clothes": "A green apron"}]
    replies += [character | {"occupation": "diver"}, {"schedule": day}, {"clothes": "a black suit"}]
    server.script += [says(json.dumps(reply)) for reply in replies]
    people("--count", 2, "--model", "openai/mock", "--base-url", server.url, "--to", file)

    first, second = read_residents(file)
    assert (first.profile.culture, first.clothes, second.profile.occupation) == ("Icelandic", "a green apron", "diver")
    assert first.profile.age == residents[0].profile.age
    assert first.schedule == tuple(Activity(hour, "stroll", "square") for hour in (6, 9, 12, 18))
    asked = [json.dumps(request["messages"][-1]) for request in server.requests]
    assert ["glass blower" in text for text in asked] == [False, True, False, True, True, False, False]
    assert "schedule.3.place" in asked[2]


def test_rules_never_stand_in_for_a_model_that_fails(server, file):
    result = people("--count", 1, "--model", "openai/mock", "--base-url", server.url, "--to", file, status=2)
    assert "Person 1: openai/mock gave no valid reply to the prompt 'profile'" in result.stderr
    assert not file.exists()
