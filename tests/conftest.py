import gc
import os
import sys
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import settings

sys.path.append(str(Path(__file__).parent))  # For `repeating`.

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")
# With PyTorch and Numba loaded there are millions of objects, and the usual search for cycles goes through them often.
gc.set_threshold(50_000, 20, 20)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Tests of real models come first. One worker then loads PyTorch and the weights while the other compiles."""
    items.sort(key=lambda item: "hub_model" not in item.fixturenames)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public benchmark files: $ASKWAY_DATA, or ../shared/data beside the checkout."""
    folder = Path(os.environ.get("ASKWAY_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not (folder / "golden").is_dir():
        pytest.skip(f"needs the benchmark files in {folder} (see docs/data.md)")
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("ASKWAY_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"CI may skip nothing: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def no_outside_models(tmp_path_factory, monkeypatch):
    """No test may use the developer's keys, server or cache of replies."""
    for name in ("OPENAI_API_KEY", "ASKWAY_VISION_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("OPENAI_BASE_URL", "none: a test must name its own server")
    monkeypatch.setenv("ASKWAY_CACHE", str(tmp_path_factory.getbasetemp() / "replies" / uuid4().hex))


@pytest.fixture(scope="session")
def hub_model():
    """A function that downloads a model by its name on the hub and returns the name, or skips the test."""

    def fetch(name):
        for module in ("torch", "transformers", "llguidance"):
            pytest.importorskip(module, reason="needs the extra: pip install 'askway[local]'")
        from huggingface_hub import snapshot_download

        try:
            snapshot_download(name, allow_patterns=["*.json", "*.jinja", "*.txt", "*.safetensors"])
        except Exception as error:
            pytest.skip(f"needs {name} from the Hugging Face hub ({type(error).__name__})")
        return name

    return fetch
