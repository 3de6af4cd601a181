"""Maps made from depth images. They need Numba, which is slow to import, so they are kept apart."""

from askway.mapping.metric._ground import Ground
from askway.mapping.metric._metric_map import MetricMap
from askway.mapping.metric._survey_map import SurveyMap

__all__ = ["Ground", "MetricMap", "SurveyMap"]
