"""Props for testing one rule at a time: a plain hero, a lever that does as it is told, and a foe to practise on."""

import pytest
from playing import Play

from solo import content
from solo.model.beings import Character
from solo.model.terms import ABILITIES

BRIGHT = 'light = "bright"'


def hero(name="Ash", first_class="warrior", level=1, gear=("shortsword",), hp=500, skills=("knitting",), **scores):
    """Someone whose scores are 0 unless given, and who survives the lesson."""
    abilities = dict.fromkeys(ABILITIES, 0) | scores
    return Character(
        name=name, first_class=first_class, level=level, gear=gear, hp=hp, skills=skills, abilities=abilities
    )


def hall(*keys, beyond=BRIGHT):
    """The first room, lit unless told otherwise, and a second called far."""
    lit = [] if any(key.startswith("light") for key in keys) else [BRIGHT]
    return "\n".join(["[rooms.hall]", *lit, *keys, "[rooms.far]", beyond, ""])


def way(obstacle):
    return hall(f'exits.north = {{ to = "far", {obstacle} }}')


def lever(trigger):
    return f'[things.lever]\nin = "hall"\non = {{ do = "pull", repeat = true, {trigger} }}\n'


def dummy(*keys, **changes):
    """A hostile creature that acts last, is always hit, always hits for 1, and neither dies nor runs."""
    usual = {
        "in": '"hall"',
        "attitude": '"hostile"',
        "hp": 5000,
        "defense": 1,
        "morale": 12,
        "attacks": '{ bonus = 50, damage = "1 bludgeoning" }',
        "abilities": "{ dexterity = -5, wisdom = -5, intelligence = -5 }",
    }
    return "\n".join(
        ["[creatures.dummy]", *(f"{key} = {value}" for key, value in (usual | changes).items()), *keys, ""]
    )


def alone(toml, character=None, perks="", **options):
    """A game for one, who may carry a charm with these perks."""
    charm = f'[things.charm]\nin = "party"\nslots = 0\nperks = {{ {perks} }}\n' if perks else ""
    return Play(toml + charm, party=[character or hero()], **options)


def by(play, type, name="Ash"):
    """The whole game's events of a type that concern someone."""
    return [event for event in play.events(type, ever=True) if event["who"].name == name]


def exploits_with(key):
    """Test cases of a class and an exploit, for every exploit that has perks, or has effects."""
    return [
        pytest.param(id, exploit, id=f"{id}-{name}")
        for id, calling in content.CLASSES.items()
        for name, exploit in calling.exploits.items()
        if getattr(exploit, key)
    ]
