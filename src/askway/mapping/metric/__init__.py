"""Maps made from depth images. They need Numba, which is slow to import, so they are kept apart."""

from askway.mapping.metric._frontiers import Frontiers
from askway.mapping.metric._grid_paths import cheapest_cells
from askway.mapping.metric._ground import Ground
from askway.mapping.metric._instances import Instance
from askway.mapping.metric._metric_map import MetricMap
from askway.mapping.metric._semantic_map import SemanticMap
from askway.mapping.metric._steering import step_downhill, turn_towards
from askway.mapping.metric._survey_map import SurveyMap
from askway.mapping.metric._trip import Trip

__all__ = [
    "Frontiers",
    "Ground",
    "Instance",
    "MetricMap",
    "SemanticMap",
    "SurveyMap",
    "Trip",
    "cheapest_cells",
    "step_downhill",
    "turn_towards",
]
