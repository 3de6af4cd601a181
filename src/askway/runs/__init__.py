"""Running tasks, and everything that is done with a run afterwards. Users reach these as `askway.run` and so on."""

from askway.runs._cast import Listing, known_plugins
from askway.runs._compare import Comparison, compare
from askway.runs._conformance import Conformance, Finding, check_agent
from askway.runs._datasets import export_coco, open_loop, reconstruct
from askway.runs._doctor import doctor
from askway.runs._encoding import encode_features
from askway.runs._export import export
from askway.runs._figure import render_map
from askway.runs._judge import Judgement, judge
from askway.runs._opening import open_scene, open_step
from askway.runs._record import Recorded, record
from askway.runs._report import report
from askway.runs._results import Result
from askway.runs._run import run
from askway.runs._score import score
from askway.runs._skyboxes import render_skyboxes
from askway.runs._sweep import Sweep, sweep
from askway.runs._tables import Table, comparison_table, result_table
from askway.runs._town_views import open_town
from askway.runs._video import render_video
from askway.runs._views import Picture, render_panorama, render_view

__all__ = [
    "Comparison",
    "Conformance",
    "Finding",
    "Judgement",
    "Listing",
    "Picture",
    "Recorded",
    "Result",
    "Sweep",
    "Table",
    "check_agent",
    "compare",
    "comparison_table",
    "doctor",
    "encode_features",
    "export",
    "export_coco",
    "judge",
    "known_plugins",
    "open_loop",
    "open_scene",
    "open_step",
    "open_town",
    "reconstruct",
    "record",
    "render_map",
    "render_panorama",
    "render_skyboxes",
    "render_video",
    "render_view",
    "report",
    "result_table",
    "run",
    "score",
    "sweep",
]
