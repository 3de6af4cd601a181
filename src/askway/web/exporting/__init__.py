"""What a study has collected, as files that the other commands read."""

from askway.web.exporting._export import Exported, export_study
from askway.web.exporting._statistics import game_rows, statistics_of

__all__ = ["Exported", "export_study", "game_rows", "statistics_of"]
