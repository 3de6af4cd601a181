import pytest

import askway


@pytest.fixture(scope="session")
def town_dataset(tmp_path_factory):
    settings = {"timeout": 12, "people": 60, "cars": 8, "town_size": 4}
    return askway.record("inquiry", out=tmp_path_factory.mktemp("town"), limit=1, size_px=32, settings=settings)


@pytest.fixture(scope="session")
def house_dataset(tmp_path_factory):
    return askway.record("dialnav", out=tmp_path_factory.mktemp("house"), limit=2, size_px=48)


@pytest.fixture(params=["town_dataset", "house_dataset"])
def recording(request):
    return askway.open_recordings(request.getfixturevalue(request.param).folder)[0]


@pytest.fixture(scope="session")
def sample(shared_data):
    (recording,) = askway.open_recordings(shared_data / "freeaskworld")
    return recording
