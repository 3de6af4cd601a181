import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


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
