"""Askway: robots that follow language and ask the way when lost.

The names here load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from askway.core import InputError
    from askway.recording import open_recordings
    from askway.runs import (
        Comparison,
        Conformance,
        Judgement,
        Picture,
        Recorded,
        Result,
        Sweep,
        check_agent,
        compare,
        doctor,
        encode_features,
        export,
        export_coco,
        judge,
        known_plugins,
        open_loop,
        open_scene,
        open_step,
        reconstruct,
        record,
        render_map,
        render_panorama,
        render_skyboxes,
        render_video,
        render_view,
        report,
        run,
        score,
        sweep,
    )
    from askway.training import Trained, train
    from askway.web import export_study, serve

__all__ = [
    "Comparison",
    "Conformance",
    "InputError",
    "Judgement",
    "Picture",
    "Recorded",
    "Result",
    "Sweep",
    "Trained",
    "check_agent",
    "compare",
    "doctor",
    "encode_features",
    "export",
    "export_coco",
    "export_study",
    "judge",
    "known_plugins",
    "open_loop",
    "open_recordings",
    "open_scene",
    "open_step",
    "reconstruct",
    "record",
    "render_map",
    "render_panorama",
    "render_skyboxes",
    "render_video",
    "render_view",
    "report",
    "run",
    "score",
    "serve",
    "sweep",
    "train",
]

_HOMES = {
    "open_recordings": "askway.recording",
    "InputError": "askway.core",
    "Trained": "askway.training",
    "train": "askway.training",
    "export_study": "askway.web",
    "serve": "askway.web",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("askway")
    if name not in __all__:
        raise AttributeError(f"module 'askway' has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "askway.runs")), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
