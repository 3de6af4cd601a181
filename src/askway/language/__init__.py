"""Speaking and understanding plain English about places and routes. Nothing here is fitted to a dataset."""

from askway.language._errand import Errand, read_errand
from askway.language._kinds import is_kind, is_perch, kinship
from askway.language._lexicon import FABRIC, FURNISHINGS, ROOM_OF
from askway.language._limit import within_limit
from askway.language._mentions import Mention, glimpses_of, landmarks_of, mentions_in, room_of
from askway.language._place_reader import read_whereabouts
from askway.language._place_speaker import STAIR_STEP_M, describe_move, describe_place
from askway.language._plain import PlainTurn, plain_speech
from askway.language._request import Request, read_request, thing_named_as_goal, useful_things
from askway.language._reword import reword
from askway.language._route import Directions, Leg, realignment
from askway.language._route_reader import read_directions
from askway.language._route_speaker import describe_route, plan_legs, say_legs, say_surroundings
from askway.language._subtasks import split_subtasks
from askway.language._tokens import EIGHTH_RAD
from askway.language._tour import Door, Landmark, Names, Side, Stretch, Tour
from askway.language._tour_speaker import describe_tour
from askway.language._whereabouts import Displacement, Whereabouts

__all__ = [
    "EIGHTH_RAD",
    "FABRIC",
    "FURNISHINGS",
    "ROOM_OF",
    "STAIR_STEP_M",
    "Directions",
    "Displacement",
    "Door",
    "Errand",
    "Landmark",
    "Leg",
    "Mention",
    "Names",
    "PlainTurn",
    "Request",
    "Side",
    "Stretch",
    "Tour",
    "Whereabouts",
    "describe_move",
    "describe_place",
    "describe_route",
    "describe_tour",
    "glimpses_of",
    "is_kind",
    "is_perch",
    "kinship",
    "landmarks_of",
    "mentions_in",
    "plain_speech",
    "plan_legs",
    "read_directions",
    "read_errand",
    "read_request",
    "read_whereabouts",
    "realignment",
    "reword",
    "room_of",
    "say_legs",
    "say_surroundings",
    "split_subtasks",
    "thing_named_as_goal",
    "useful_things",
    "within_limit",
]
