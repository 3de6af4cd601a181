from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def blocks():
    """The builders in blocks.py."""
    return SimpleNamespace(**run_path(str(Path(__file__).with_name("blocks.py"))))
