import socket
import sqlite3
from contextlib import closing

import pytest
from visitors import Study, Visitor

import askway
from askway import InputError
from askway.web.study import read_items

OWNERS = ["study", "export", "games/1", "runs", "runs/episodes?run=.", "runs/figures?run=."]
OWNERS += [f"runs/{each}?run=.&key=a&step=0" for each in ("story", "map", "view")]


def test_a_link_opens_only_its_own_game_and_role(study):
    (navigator, _), (other, _) = study.begin("pair"), study.begin("pair")
    assert other.attempt("leave", game=navigator.game["id"]).status_code == 403
    assert {navigator.http.get(each).status_code for each in OWNERS} == {401}
    assert navigator.http.post("invitations", json={"activity": "pair"}).status_code == 401
    assert navigator.http.post("games/1", json={"is_excluded": True}).status_code == 401
    study.visitors.append(stranger := Visitor(study.url, "made-up"))
    assert {stranger.http.get(each).status_code for each in ("state", "house", "panorama?place=0", *OWNERS)} == {401}
    assert study.owner.http.get("state").status_code == 401
    assert 429 in {stranger.http.get("study").status_code for _ in range(62)}
    assert navigator.get("state")["stage"] == "playing"


def test_foreign_origins_and_names_are_refused(study):
    for headers in (
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example"},
    ):
        reply = study.owner.http.get("study", headers=headers)
        assert (
            reply.status_code == 403 and "error" in reply.json() and "access-control-allow-origin" not in reply.headers
        )
    assert study.owner.http.get("study", headers={"Origin": study.url}).is_success
    page = study.owner.http.get(f"{study.url}/play")
    assert page.headers["content-security-policy"].startswith("default-src 'self'")
    assert study.owner.http.get(f"{study.url}/docs").status_code == 404


def test_size_and_rate_are_limited_with_clear_words(study):
    navigator, _ = study.begin("pair")
    for text, status, words in [
        ("x" * 20_000, 413, "16,384 bytes"),
        ("x" * 2001, 422, "2000 characters"),
        ("a " * 251, 422, "250 words"),
        (" \x00", 422, "1 to 250"),
    ]:
        reply = navigator.attempt("say", text=text)
        assert reply.status_code == status and words in reply.json()["error"]
    for content in (
        b"{",
        b"[]",
        b'{"id": "a", "kind": "fly"}',
        b'{"id": "a", "kind": "consent", "name": "\\ud800"}',
        b"[" * 9000,
    ):
        reply = navigator.http.post("act", content=content, headers={"Content-Type": "application/json"})
        assert reply.status_code in (400, 422) and reply.json()["error"]
    assert navigator.http.post("act", content=iter([b"{}"])).status_code == 411
    assert "Too many messages: the limit is 30 in 60 seconds" in "".join(
        navigator.attempt("say", text="Hi").text for _ in range(62)
    )
    assert navigator.get("state")["game"]["chat"] == [["Hi", None]]


def test_a_run_is_named_and_never_a_path(study, tmp_path):
    askway.run("r2r", agent="shortest", limit=1, out=tmp_path / "private")
    for name in ("../private", str(tmp_path / "private")):
        assert study.owner.http.get("runs/episodes", params={"run": name}).status_code == 404


def test_mistakes_in_starting_name_their_cure(folder, tmp_path):
    (tmp_path / "full").mkdir()
    (tmp_path / "full" / "notes.txt").write_bytes("é".encode("utf-16"))
    (tmp_path / "full" / "form.rtf").write_text(r"{\rtf1\ansi Welcome}")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, words in [
            ({"seed": 3}, "seed was 0 and is now 3"),
            ({"port": taken.getsockname()[1]}, "another --port"),
            ({"host": "lab.example"}, "not an IP address"),
            ({"url": "lab.example"}, "https://"),
            ({"settings": {"minuts": 3}}, "Did you mean minutes"),
            ({"settings": {"minutes": "soon"}}, "minutes=soon"),
            ({"settings": {"town.peple": 3}}, "Did you mean people"),
            ({"consent": tmp_path / "full" / "notes.txt"}, "UTF-8"),
            ({"consent": tmp_path / "full" / "form.rtf"}, "RTF"),
            ({"out": tmp_path / "full"}, "is not a study"),
            ({"out": tmp_path / "new", "data": tmp_path}, "--episodes with --data"),
        ]:
            with pytest.raises(InputError, match=words):
                askway.serve(**{"out": folder, "limit": 5, "port": 0} | options)
    with Study(folder, limit=5), pytest.raises(InputError, match="being served already"):
        askway.serve(out=folder, limit=5, port=0)


def test_a_damaged_or_newer_database_is_refused_and_left_alone(folder, tmp_path):
    with closing(sqlite3.connect(file := folder / "study.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="Upgrade Askway"):
        askway.export_study(folder, to=tmp_path / "out")
    file.write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="restore a copy"):
        askway.serve(out=folder, limit=5, port=0)
    assert file.read_bytes() == b"not a database" * 100


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "columns"),
        ("Our steps\ntask,instruction\na,b", "first row"),
        ("task,instruction,system\na,b,", "has no system"),
        ("task,instruction\n", "no instructions"),
        ("task,instruction\na,b,c", "row 1"),
        ('task,instruction\na,"b', "line 2"),
    ],
)
def test_a_faulty_table_of_instructions_is_explained(tmp_path, content, words):
    (file := tmp_path / "steps.csv").write_text(content)
    with pytest.raises(InputError, match=words):
        read_items(file)


@pytest.mark.parametrize("mark", ",;\t")
def test_a_table_of_instructions_is_read_as_spreadsheets_save_it(tmp_path, mark):
    content = 'task|instruction|system\nDust\xa0it|"Go, then; dust"|MiC\nMop|Go|mic\n'
    (file := tmp_path / "steps.csv").write_text(content.replace("|", mark), encoding="utf-8")
    assert read_items(file) == [("Dust it", "Go, then; dust", "MiC"), ("Mop", "Go", "MiC")]
