"""The types and Protocols that every world, agent, guide and task shares, and the loop that joins them."""

from askway.core._actions import Action, Ask, GoTo, Move, Step, Stop
from askway.core._errors import InputError, RuleError
from askway.core._loop import Rules, play
from askway.core._observation import Body, Frame, Label, Observation, Pace, Sight, Turn, View, Way
from askway.core._players import Agent, Answer, Atlas, Briefing, Guide, Locator, PrivilegedAgent, Question, World
from askway.core._plugins import build_part, configure, load_plugin, plugin_names, setting_names, takes_models
from askway.core._streets import Landmark, Listener, Profile, Street, StreetMap
from askway.core._trajectory import Exchange, Trajectory, Visit

__all__ = [
    "Action",
    "Agent",
    "Answer",
    "Ask",
    "Atlas",
    "Body",
    "Briefing",
    "Exchange",
    "Frame",
    "GoTo",
    "Guide",
    "InputError",
    "Label",
    "Landmark",
    "Listener",
    "Locator",
    "Move",
    "Observation",
    "Pace",
    "PrivilegedAgent",
    "Profile",
    "Question",
    "RuleError",
    "Rules",
    "Sight",
    "Step",
    "Stop",
    "Street",
    "StreetMap",
    "Trajectory",
    "Turn",
    "View",
    "Visit",
    "Way",
    "World",
    "build_part",
    "configure",
    "load_plugin",
    "play",
    "plugin_names",
    "setting_names",
    "takes_models",
]
