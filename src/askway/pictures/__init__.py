"""Pictures of 3D scenes for people to look at: views, panoramas and movies. None of it writes a file."""

from askway.pictures._charts import LineChart, draw_charts
from askway.pictures._movie import check_movie_format, write_movie
from askway.pictures._painting import paint, smooth_views
from askway.pictures._panorama import cube_cameras, cube_spots, panorama
from askway.pictures._screen import Caption, Screen
from askway.pictures._vantage import best_heading, best_vantage, liveliest_vantage

__all__ = [
    "Caption",
    "LineChart",
    "Screen",
    "best_heading",
    "best_vantage",
    "check_movie_format",
    "cube_cameras",
    "cube_spots",
    "draw_charts",
    "liveliest_vantage",
    "paint",
    "panorama",
    "smooth_views",
    "write_movie",
]
