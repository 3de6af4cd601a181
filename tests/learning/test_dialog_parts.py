import json
import math
import re
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

import askway
from askway import InputError
from askway.core import Atlas, Briefing, Label, Observation, Sight, Turn, View
from askway.geometry import PlaceGraph

torch = pytest.importorskip("torch", reason="needs the extra: pip install 'askway[learn]'")

from askway.agents.scout import Scout  # noqa: E402
from askway.guides._remote import OmniscientGuide, RemoteGuide  # noqa: E402
from askway.learning import Header, Vocabulary, save_tensors  # noqa: E402
from askway.learning.localizing import Gazetteer, LocalizerConfig, LocalizerNetwork, query_of  # noqa: E402
from askway.learning.speaking import (  # noqa: E402
    SpeakerConfig,
    SpeakerNetwork,
    place_subject,
    route_subject,
    vocabulary_of,
)
from askway.learning.speaking._spelling import pieces_of, written  # noqa: E402
from askway.tasks._way import WhereAreYou  # noqa: E402

ROW = PlaceGraph([(0, 4 * place, 0) for place in range(4)], [(0, 1), (1, 2), (2, 3)])


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    @cache
    def train(model):
        out = tmp_path_factory.mktemp(model)
        return askway.train(
            model,
            out=out,
            preset="tiny",
            limit=10,
            device="cpu",
            settings={"steps": 20, **({"pretraining": 1} if model == "gcn" else {"batch": 2})},
        )

    return train


def log_of(result):
    return [json.loads(line) for line in result.weights.with_name("log.jsonl").read_text().splitlines()]


def row_of(*captions):
    return Atlas(ROW, tuple(Sight((View(0.0, (caption,)),)) for caption in captions))


def featured(size):
    rng = np.random.default_rng(0)
    return Atlas(
        ROW, tuple(Sight(tuple(View(float(n), features=rng.random(size)) for n in range(6))) for _ in range(4))
    )


def taught(network, loss, steps):
    optimizer = torch.optim.Adam(network.parameters(), 2e-2)
    for step in range(steps):
        optimizer.zero_grad()
        loss(step).backward()
        optimizer.step()
    return network.eval()


def test_a_tiny_localizer_learns_which_way_the_speaker_faces(trained):
    first, last = log_of(trained("gcn"))
    assert last["losses"]["heading"] < 0.9 * min(first["losses"]["heading"], math.log(24))
    assert trained("gcn").aside["within 3 m"] >= 0.6


def test_a_tiny_speaker_learns(trained):
    first, last = log_of(trained("speaker"))
    assert last["losses"]["words"] < 0.8 * first["losses"]["words"]
    assert all(last["aside"][name] > first["aside"][name] for name in ("questions", "answers"))


@pytest.mark.parametrize("kind", ["scn", "gcn"])
def test_a_localizer_learns_from_features_alone(kind):
    torch.manual_seed(0)
    words = ("north", "south", "east", "west")
    config = LocalizerConfig(kind=kind, width=16, dropout=0, feature_size=8)
    network = LocalizerNetwork(config, Vocabulary.of(words, least=1))
    house, queries = (
        Gazetteer(featured(8), network.vocabulary),
        [query_of([Turn(word, "")], network.vocabulary) for word in words],
    )

    def loss(_):
        places, read = network.places(house), network.read(queries)
        return -sum(network(house, places, queries[place], read[place])[place] for place in range(4))

    taught(network, loss, 25)
    assert [network.belief(house, [Turn(word, "")]).sum(axis=1).argmax() for word in words] == [0, 1, 2, 3]


def test_rare_words_and_synonyms_match_and_only_gcn_looks_next_door():
    def chances(kind, *captions):
        network = LocalizerNetwork(LocalizerConfig(kind=kind), Vocabulary.of([])).eval()
        house = Gazetteer(row_of(*captions), network.vocabulary)
        return network.belief(house, [Turn("I see a lamp, and two sofas.", "")]).sum(axis=1)

    scn, gcn = (chances(kind, "a couch", "a lamp", "a lamp", "a lamp") for kind in ("scn", "gcn"))
    assert scn.sum() == pytest.approx(1) and scn.argmax() == gcn.argmax() == 0
    assert scn[1] == pytest.approx(scn[3]) and gcn[1] > 1.05 * gcn[3]


def test_the_speaker_copies_a_word_that_it_never_met():
    torch.manual_seed(0)
    vocabulary = vocabulary_of(["I see two."], least=1)
    network = SpeakerNetwork(SpeakerConfig(width=16, layers=1, dropout=0), vocabulary)

    def subject(name):
        return place_subject(Sight(labels=(Label(name, 0.0, 1.0),)), (), vocabulary)

    names = ("lamp", "chair")
    subjects, texts = list(map(subject, names)), [f"I see two {name}s." for name in names]
    taught(network, lambda _: -network.log_chances(subjects, texts).mean(), 25)
    assert network.say(subject("harpsichord"), 80) == "I see two harpsichords."
    assert network.say(subject("harpsichord"), 2) == "I see."


def test_plurals_and_capitals_survive_the_speakers_spelling():
    text = "I'm by the stairs, two boxes and a TV. Am I there?"
    assert {"stair", "+s", "box", "+es"} <= set(pieces_of(text)) and written(pieces_of(text)) == text


def test_a_route_is_shown_from_the_way_that_the_walker_faces():
    subject = route_subject(featured(5), [0, 1, 2], math.pi / 2, vocabulary_of([], least=1))
    assert subject.steps.tolist() == [1, 1, 2, 2, *[3] * 7] and subject.features.shape == (11, 5)
    assert subject.shapes[[1, 3], 0] == pytest.approx([-1, 0], abs=1e-6), "a left turn, then straight on"


def test_all_three_parts_play_in_a_run_that_records_their_weights(trained, tmp_path):
    settings = {"localize": "gcn", "answer": "lana", "question": "lana", "max_words": 20, "max_questions": 2}
    settings |= {"localizer_weights": str(trained("gcn").weights), "speaker_weights": str(trained("speaker").weights)}
    result = askway.run("dialnav", limit=1, workers=1, out=tmp_path, settings=settings | {"max_decisions": 4})
    assert result.errors == 0 and result.metrics["dtc"] >= 1
    assert {"localizer_weights", "speaker_weights"} <= json.loads((tmp_path / "run.json").read_text())[
        "fingerprints"
    ].keys()
    for turn in json.loads((tmp_path / "episodes.jsonl").read_text())["trajectory"]["dialog"]:
        for text in (turn["question"], turn["answer"]):
            assert re.fullmatch(r"[A-Z\d][\w' .,?]*[.?]", text) and len(text.split()) <= 20


def test_the_guide_locates_a_finished_dialog_with_its_network(trained):
    guide = RemoteGuide(localize="gcn", localizer_weights=trained("gcn").weights)
    atlas = row_of("a bed", "a stove", "a piano", "a toilet")
    assert guide.locate(atlas, [Turn("", "Where are you?"), Turn("I see a piano.", "Thanks.")]) == 2
    assert guide.locate(atlas, []) in range(4)


def test_rains_questions_are_episodes_of_way(shared_data):
    file = shared_data / "rain" / "segment_samples.json"
    asked = {each["instr_id"]: each for each in json.loads(file.read_text()) if each.get("q")}
    episodes = WhereAreYou(data=shared_data, dialogs="rain").read(file).episodes
    assert asked and {each.id: (each.history, each.goals) for each in episodes} == {
        name: ((Turn(each["q"], ""),), (each["start_pano"],)) for name, each in asked.items()
    }


def test_weights_that_will_not_do_are_refused_with_the_command(trained, tmp_path):
    gcn, speaker, cut = trained("gcn").weights, trained("speaker").weights, tmp_path / "cut.safetensors"
    cut.write_bytes(speaker.read_bytes()[:-100])
    seen = Observation(sight=featured(4).sights[0], place="p")
    for build, said in [
        (lambda: RemoteGuide(localize="scn"), "askway train scn.*--set localizer_weights=DIR"),
        (lambda: RemoteGuide(localize="scn", localizer_weights=gcn), "of gcn, not of scn.*askway train scn"),
        (lambda: RemoteGuide(localizer_weights=gcn), "takes no weights"),
        (lambda: OmniscientGuide(answer="lana", speaker_weights=cut), "cut off.*askway train speaker"),
        (lambda: Scout(question="lana"), "askway train speaker.*--set speaker_weights=DIR"),
        (lambda: Scout(question="lana", speaker_weights=speaker).check_questioner(seen), "features of size 4"),
        (lambda: RemoteGuide("gcn", localizer_weights=gcn).locate(featured(4), []), "size 4.*askway train gcn"),
        (lambda: OmniscientGuide("lana", speaker_weights=speaker).reset(Briefing(featured(4), (0,)), seed=0), "size 4"),
    ]:
        with pytest.raises(InputError, match=said):
            build()


def test_a_run_stops_before_it_begins_if_the_localizer_needs_another_sight(tmp_path):
    network = LocalizerNetwork(LocalizerConfig(kind="scn", feature_size=8), Vocabulary.of([]))
    header = Header(model="scn", config=network.config.model_dump(), vocabulary=network.vocabulary.words)
    save_tensors(file := tmp_path / "scn.safetensors", network.state_dict(), header)
    with pytest.raises(InputError, match="trained on features of size 8, but this run gives words"):
        askway.run("way", limit=1, out=tmp_path / "run", settings={"localize": "scn", "localizer_weights": str(file)})


def test_the_players_import_without_pytorch():
    modules = "askway.guides._remote, askway.guides.learned, askway.agents.scout, askway.agents.learned"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'torch' not in sys.modules"], check=True)
