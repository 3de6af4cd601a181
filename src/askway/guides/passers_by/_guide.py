"""The guide who plays whichever passer-by is asked."""

import math
from dataclasses import replace
from functools import lru_cache
from random import Random

from askway.core import Answer, Briefing, InputError, Landmark, Listener, Question, RuleError
from askway.geometry import Pose
from askway.guides.passers_by import _phrases as phrases
from askway.guides.passers_by._bearings import say_compass, say_street, say_whereabouts, street_called
from askway.guides.passers_by._model_speaker import model_says_way
from askway.guides.passers_by._network import Network
from askway.guides.passers_by._reliability import DEFAULT_RATES, Rates, Reliability, made_vague, made_wrong
from askway.guides.passers_by._speaker import say_way
from askway.guides.passers_by._style import Style, draw_style
from askway.guides.passers_by._survey import eighths_of, survey
from askway.guides.passers_by._voice import Voice, round_metres, sentence, with_article
from askway.language import within_limit
from askway.language.streets import StreetQuestion, read_street_question
from askway.models import Models

_RIGHT_HERE_M = 12.0
_NO_MODELS = Models()
_SMALL_TALK = {"thanks": phrases.YOU_ARE_WELCOME, "greeting": phrases.GREETINGS, "other": phrases.PUZZLED}
_network_of = lru_cache(maxsize=4)(Network)


class PassersBy:
    """Answers as the person who is asked, from where they stand. With a model, that words the way.

    Args:
        vague_rate: The share of people who leave the last turn, and what follows it, open.
        wrong_rate: The share who get one turn wrong.
        unknown_rate: The share who do not know the way.
    """

    knows = "towns"

    def __init__(
        self,
        vague_rate: float = DEFAULT_RATES.vague_rate,
        wrong_rate: float = DEFAULT_RATES.wrong_rate,
        unknown_rate: float = DEFAULT_RATES.unknown_rate,
        models: Models = _NO_MODELS,
    ) -> None:
        self.rates = Rates(vague_rate, wrong_rate, unknown_rate)
        self._models = models

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        if (streets := briefing.atlas.streets) is None or briefing.goal != "shop":
            raise InputError("The guide passers-by gives directions in towns. In a house, use --guide remote.")
        self._network, self._goal = _network_of(streets), streets.landmarks[briefing.goals[0]]
        self._seed, self._max_words, self._answers = seed, briefing.max_words, 0

    def reliability_of(self, listener: Listener) -> Reliability:
        """How well this person knows the way, all through the episode."""
        return self.rates.draw(listener.profile, self._chance(listener, "reliability"))

    def style_of(self, listener: Listener) -> Style:
        return draw_style(listener.profile, self._chance(listener, "style"))

    def answer(self, question: Question) -> Answer:
        if (listener := question.listener) is None:
            raise RuleError("passers-by need the person who is asked in Question.listener")
        signs = [each.text for each in (self._goal, *self._network.map.landmarks)]
        pose, asked = question.pose or listener.pose, read_street_question(question.text, signs)
        self._answers += 1
        voice = Voice(self.style_of(listener), self._chance(listener, f"words {self._answers}"))
        if asked.topic == "street":
            said = say_whereabouts(self._network, pose)
        elif asked.topic == "compass":
            said = say_compass(asked.compass, pose, voice)
        elif asked.topic in _SMALL_TALK:
            said = voice.pick(_SMALL_TALK[asked.topic])
        elif street := street_called(self._network, asked.street):
            said = say_street(self._network, street, pose, self.reliability_of(listener), voice)
        elif place := self._place_meant(asked, pose):
            said = self._directions(question.text, asked, place, pose, listener, voice)
        else:
            name = asked.street or (asked.place and (asked.place.text or with_article(asked.place.name)))
            said = f"Sorry, I don't know of {name} round here."
        return Answer(within_limit(said, self._max_words))

    def _chance(self, listener: Listener, purpose: str) -> Random:
        return Random(f"{self._seed} {listener.number} {purpose}")

    def _place_meant(self, asked: StreetQuestion, pose: Pose) -> Landmark | None:
        """The briefed shop, unless the question is clearly about something else. Then the nearest that fits."""
        goal, landmarks = self._goal, self._network.map.landmarks
        if asked.street:
            word = asked.street.lower()
            if goal.text.lower().startswith(word):
                return goal
            # A lone word with a capital is read as a street, but may be how a shop's name starts.
            fitting = [each for each in landmarks if each.text.lower().startswith(f"{word} ")]
        elif asked.place is None or goal.text.lower() == asked.place.text.lower():
            return goal
        elif asked.place.text:
            fitting = [each for each in landmarks if each.text.lower() == asked.place.text.lower()]
            # "Copper Coffee" for "Copper Cafe".
            first_word = asked.place.text.lower().split()[:1]
            if not fitting and goal.text.lower().split()[:1] == first_word and asked.place.name in ("", goal.name):
                return goal
        elif asked.place.name == goal.name and not asked.wants_any:
            return goal
        else:
            fitting = [each for each in landmarks if each.name == asked.place.name]
        return min(fitting, key=lambda each: math.dist(each.position, (pose.x, pose.y)), default=None)

    def _directions(
        self, text: str, asked: StreetQuestion, place: Landmark, pose: Pose, listener: Listener, voice: Voice
    ) -> str:
        network, name = self._network, place.text or f"the {place.name}"
        if _is_right_here(place, pose, listener):
            east, north = place.position[0] - pose.x, place.position[1] - pose.y
            lies = voice.lies(eighths_of(math.atan2(east, north) - pose.heading))
            length = f"about {round_metres(math.hypot(east, north))} metres"
            return voice.spoken([sentence(voice.pick(phrases.HERE, goal=name, lies=lies, length=length).rstrip("."))])
        twins = [each for each in network.map.landmarks if each.text == place.text != "" and each is not place]
        is_at_twin = place is self._goal and any(_is_right_here(each, pose, listener) for each in twins)
        reliability = self.reliability_of(listener)
        way = survey(network, network.standpoint((pose.x, pose.y)), pose.heading, place)
        if way is None or reliability == "unknown":
            excuses = phrases.VISITOR_DOES_NOT_KNOW if listener.profile.familiarity == "visitor" else ()
            excuse = voice.pick((*phrases.DOES_NOT_KNOW, *excuses), goal=name[0].upper() + name[1:])
            return voice.spoken([voice.pick(phrases.AT_TWIN, goal=name) if is_at_twin else "", excuse])
        elsewhere = {network.name_of(each.street) for each in twins} - {network.name_of(place.street)}
        way = replace(way, twin_street=min(elsewhere, default=""), is_at_twin=is_at_twin)
        if reliability == "vague":
            way = made_vague(way)
        elif reliability == "wrong":
            way = made_wrong(way, network.block_m, self._chance(listener, "mistake"))
        models, profile = self._models, listener.profile
        if models.planner:
            return model_says_way(models.planner, models.journal, text, way, profile, voice.style, self._max_words)
        no = voice.pick(phrases.NOT_THERE_YET) if asked.topic == "is this it" and not is_at_twin else ""
        return (
            f"{no} {say_way(way, profile, voice.style, voice.rng, max(1, self._max_words - len(no.split())))}".strip()
        )


def _is_right_here(place: Landmark, pose: Pose, listener: Listener) -> bool:
    return any(math.dist(place.position, (each.x, each.y)) <= _RIGHT_HERE_M for each in (pose, listener.pose))
