"""Putting a way into words by rule."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from askway.core import Profile
from askway.guides.passers_by import _phrases as phrases
from askway.guides.passers_by._steps import Steps
from askway.guides.passers_by._style import Style
from askway.guides.passers_by._voice import Voice, count, sentence, with_article
from askway.guides.passers_by._way import Way
from askway.language import within_limit


def say_way(way: Way, profile: Profile, style: Style, rng: Random, max_words: int) -> str:
    """Under a tight limit they say less of everything, since to be cut short would lose the end of the way."""
    briefer = [replace(style, length=each) for each in ("full", "plain", "terse")][3 - Voice(style, rng).detail :]
    for each in (style, *briefer, Style(length="terse", landmarks="none", distances="counted")):
        voice = Voice(each, rng)
        said = voice.spoken(
            [*_opening(way, profile, voice), *Steps(way, voice), *_ending(way, voice), *_closing(way, voice)]
        )
        if len(said.split()) <= max_words:
            break
    return within_limit(said, max_words)


def name_of(way: Way) -> str:
    return way.goal.text or f"the {way.goal.name}"


def _opening(way: Way, profile: Profile, voice: Voice) -> Iterator[str]:
    if way.is_at_twin:
        yield voice.pick(phrases.AT_TWIN, goal=way.goal.text)
    elif voice.detail >= 2 or (voice.detail and voice.chance(0.6)):
        usual = phrases.HEDGED_OPENINGS if voice.style.hedges else phrases.OPENINGS
        said = voice.pick(phrases.LONG_OPENINGS if voice.detail == 3 else usual, goal=name_of(way))
        yield said[0].upper() + said[1:]
    if voice.detail == 3:
        yield voice.pick(phrases.ABOUT_ONESELF[profile.familiarity])
        if not way.vague and len(way.stretches) > 1:
            length = voice.metres(sum(each.distance_m or 0 for each in way.stretches))
            yield voice.pick(
                phrases.OVERVIEWS, length=length, turns=count(len(way.stretches) - 1, "change") + " of direction"
            )
    if way.is_off_street:
        yield voice.pick(phrases.FROM_OFF_STREET, street=way.stretches[0].street)


def _ending(way: Way, voice: Voice) -> Iterator[str]:
    last, detail = way.stretches[-1], voice.detail
    if way.vague:
        options = phrases.SOMEWHERE_ALONG if last.crosses is None else phrases.SOMEWHERE
        yield voice.pick(options if detail else options[:1])
        return
    subjects = ("it's", f"{name_of(way)} is", "you'll see it", "you'll find it", "it'll be")
    subject = "it should be" if voice.style.hedges and detail else voice.pick(subjects if detail else subjects[:1])
    if way.side is None:
        yield sentence(f"{subject} at the very end of the street")
    else:
        hand = voice.pick(
            ("on your {side}", "on the {side}", "on the {side}-hand side")[: 2 + bool(detail)], side=way.side
        )
        wanted = {"none": 0, "some": 1, "many": 1 + (detail >= 2)}[voice.style.landmarks]
        unalike = [pair for at, pair in enumerate(way.beside) if pair[0] not in dict(way.beside[:at])]
        beside = " and ".join(f"{words} {voice.landmark(each)}" for words, each in unalike[:wanted])
        yield sentence(f"{subject} {hand}", beside)
    if detail >= 2 and way.goal.text and way.goal.colour:
        sign = with_article(f"{way.goal.colour} sign")
        yield f"It has {sign}." if detail == 2 else f"It has {sign} with the name written out, which is easy to spot."


def _closing(way: Way, voice: Voice) -> Iterator[str]:
    if way.twin_street and not way.is_at_twin and voice.chance((0.0, 0.3, 0.7, 1.0)[voice.detail]):
        yield voice.pick(phrases.TWIN_WARNINGS, street=way.twin_street)
    if voice.detail == 3:
        yield voice.pick(phrases.CARE)
        yield voice.pick(phrases.LONG_CLOSINGS)
    elif voice.detail == 2 or (voice.detail and voice.chance(0.3)):
        yield voice.pick(phrases.HEDGED_CLOSINGS if voice.style.hedges else phrases.CLOSINGS[way.vague :])
