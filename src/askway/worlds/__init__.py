"""The worlds that episodes are played in."""

from askway.worlds._continuous_world import ContinuousWorld
from askway.worlds._detector import LEAST_SHARE, Detector, Naming, true_names
from askway.worlds._expert import Goal
from askway.worlds._eyes import CameraSight, Eyes
from askway.worlds._graph_world import GraphWorld, facing, ways_from
from askway.worlds._matterport import GuideSight, Matterport, SightKind
from askway.worlds._matterport_words import plain_object_name
from askway.worlds._predicted import with_predictions
from askway.worlds._rig import PRESETS, Noise, Preset, Rig
from askway.worlds._saved_houses import SITES, SavedHouses, site_json
from askway.worlds._site import Knowledge, Outline, Site
from askway.worlds._viewpoints import lay_viewpoints
from askway.worlds._wheels import as_move, offset_of

__all__ = [
    "LEAST_SHARE",
    "PRESETS",
    "SITES",
    "CameraSight",
    "ContinuousWorld",
    "Detector",
    "Eyes",
    "Goal",
    "GraphWorld",
    "GuideSight",
    "Knowledge",
    "Matterport",
    "Naming",
    "Noise",
    "Outline",
    "Preset",
    "Rig",
    "SavedHouses",
    "SightKind",
    "Site",
    "as_move",
    "facing",
    "lay_viewpoints",
    "offset_of",
    "plain_object_name",
    "site_json",
    "true_names",
    "ways_from",
    "with_predictions",
]
