"""Every noun phrase in a place's description has a description of its own.

The GM can always repeat the sentence that names a thing. The shipped adventures are held to more than that.
"""

import re

import pytest

from solo.gm.words import keywords
from solo.rules.world import World
from solo.scenario.reading import load, loads, shipped

# A noun phrase runs from an article to the next mark of punctuation or small word.
ENDS = "a|an|the|and|or|of|in|on|at|to|by|for|from|with|that|which|is|are|has|have|was|were|as|like|you|it"
NOUN_PHRASE = re.compile(rf"\b(?:a|an|the) ((?:(?!(?:{ENDS})\b)[\w'-]+ ?)+)")
COMPARISON = re.compile(r"\b(?:like|as|size of|matter of)\b[^.,]*")
NOT_THINGS = keywords("north south east west way room dark moment place side end edge middle inside time")


def wordings(text):
    return [text] if isinstance(text, str) else [variant.text for variant in text]


def described_in(world, place):
    """The words of every name that has a description here, now or once a trigger has brought it on."""
    scenario = world.scenario
    moved = {
        id for trigger in scenario.on for effect in trigger.success for id, to in effect.move.items() if to == place.id
    }
    present = [
        each
        for each in (*scenario.things.values(), *scenario.creatures.values())
        if each.id in moved or world.room_of(each.id) == place.id
    ]
    names = [*place.details, *(name for each in present for name in (each.name or each.kind, *each.aka))]
    names += [name for way in world.ways[place.id].values() for name in (way.name, *way.exit.aka)]
    return keywords(" ".join(names))


def undescribed(scenario):
    world = World(scenario)
    sites = scenario.region.sites if scenario.region else {}
    missing = []
    for place in (*scenario.rooms.values(), *scenario.towns.values(), *sites.values()):
        known = described_in(world, place) | NOT_THINGS
        prose = COMPARISON.sub("", " ".join(wordings(place.text) + wordings(place.also)).lower())
        missing += [(place.id, phrase.strip()) for phrase in NOUN_PHRASE.findall(prose) if not keywords(phrase) & known]
    return missing


@pytest.mark.parametrize("name", shipped())
def test_every_noun_phrase_is_described(name):
    assert undescribed(load(name)) == []


def test_a_noun_with_no_description_is_caught():
    scenario = loads("""
        title = "Test"
        [rooms.hall]
        text = "A stuffed owl sits on the lintel, like a judge."
        details.owl = "Moth-eaten."
    """)
    assert undescribed(scenario) == [("hall", "lintel")]
