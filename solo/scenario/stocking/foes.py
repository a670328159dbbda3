"""Sizing fights to the party, and making figures for creatures that the bestiary lacks.

One number, threat, measures both sides: the root of hit points times damage a round. It adds up over a group,
and a fight costs the party about the square of the foes' share of its own threat.
"""

import math
import re
from collections.abc import Sequence
from functools import cache

from solo import content
from solo.dice.expression import dice
from solo.model.beings import Creature
from solo.rules.stats import creature_hp
from solo.scenario.stocking.draft import Draft, Table, identifier
from solo.scenario.stocking.wording import head, singular

# Each sort of fight, as a share of the party's threat. The pool brings a wanderer every dozen moves, so they are light.
WANDERING = 0.35
GUARDING = 0.55
PURSUING = 0.65
BOSS = 0.6
LONE_SHARE = 0.85  # of a band's threat, for one foe, which loses none of its attacks until it falls

_LARGEST_BAND = 5
_LARGEST_HORDE = 10  # where no kind on offer is a match for the party
_MOST_BLOWS = 5
_HIT_CHANCE = 0.55
_HP_PER_DAMAGE = 2.5


def allowance(draft: Draft, share: float) -> float:
    """A share of the party's threat. The curve is fitted by playtest, so it counts armor, spells and exploits."""
    gained = draft.level - 1
    return share * draft.party * (11.5 + 6 * gained + 0.65 * gained**2)


def threat_of_rating(challenge: float) -> float:
    """Fitted to the shipped kinds that have a challenge rating in the SRD, from the kobold to the wyvern."""
    return 10.5 * math.pow(challenge, 0.7)


@cache
def shipped_threat(kind: str) -> float:
    creature = content.BESTIARY[kind]
    hp = creature_hp(creature)
    blow = dice(creature.attacks[0].damage).average() if creature.attacks else 3.5 + creature.hit_dice
    return math.sqrt(hp * max(1, blow) * (1 + creature.perks.attacks) * _HIT_CHANCE) * _trickiness(creature)


def _trickiness(creature: Creature) -> float:
    """What hit points and damage leave out."""
    warded = "nonmagical" in (*creature.perks.resist, *creature.perks.immune) or creature.perks.regenerate > 0
    afflicts = any(attack.on_hit for attack in creature.attacks)
    return (1 + 0.04 * (creature.defense - 13)) * (1 + 0.4 * warded + 0.25 * afflicts + 0.25 * bool(creature.powers))


def band(draft: Draft, kinds: Sequence[str], share: float) -> Table:
    """A kind and a count that come close to this share of the party's threat."""
    most = allowance(draft, share)
    threats = {kind: draft.threats.get(kind) or shipped_threat(kind) for kind in kinds}
    fitting = [kind for kind in kinds if most / _LARGEST_BAND <= threats[kind] <= most * LONE_SHARE]
    kind = draft.dice.pick(fitting) if fitting else min(kinds, key=lambda kind: abs(math.log(threats[kind] / most)))
    return {"kind": kind, "count": max(1, min(_LARGEST_HORDE, int(most / threats[kind] + 0.3)))}


def figures(threat: float, attack: str = "blow", damage_type: str = "bludgeoning") -> Table:
    """The hit points, Defense and attack of a creature with this threat."""
    damage = max(1.0, threat / math.sqrt(_HP_PER_DAMAGE * _HIT_CHANCE))
    hp = round(damage * _HP_PER_DAMAGE)
    blows = min(_MOST_BLOWS, 1 + int(damage // 14))
    sides = 6 if damage >= 3.5 else 4 if damage >= 2.5 else 2
    count = max(1, int(damage / blows / 4.5))
    extra = round(damage / blows - count * (sides + 1) / 2)
    roll = f"{count}d{sides}{f' + {extra}' if extra > 0 else ''} {damage_type}"
    return {
        "hit_dice": min(60, round(hp / 7)),
        "hp": hp,
        "defense": min(17, 11 + int(threat // 8)),
        "attacks": [{"name": attack, "bonus": min(9, 3 + int(threat // 9)), "damage": roll}],
        **({"perks": {"attacks": blows - 1}} if blows > 1 else {}),
    }


def namesake(name: str) -> str:
    """The shipped kind that has this name, or ""."""
    id = identifier(name)
    id = content.data("families")["spellings"].get(id, id)
    return id if id in content.BESTIARY else ""


def kind_for(draft: Draft, name: str, threat: float) -> str:
    """The shipped kind of this name if it is about that strong, or else a new kind that is."""
    if (kind := namesake(name)) and threat / 2 <= shipped_threat(kind) <= threat * 1.15:
        return kind
    return new_kind(draft, name, threat)


def new_kind(draft: Draft, name: str, threat: float) -> str:
    kind = draft.add("bestiary", invented(name, threat))
    draft.threats[kind] = threat
    return kind


def invented(name: str, threat: float) -> Table:
    """A creature whose nature is judged from the words of its name."""
    families = content.data("families")["families"]
    words = [singular(word) for word in re.findall(r"[a-z]+", name.lower())]
    family = next((each for each in families if not set(words).isdisjoint(each["words"])), families[-1])
    aka = {"aka": [head(name)]} if head(name) not in ("", name) else {}
    nature = {"name": name, **aka, "attitude": "hostile", **family["creature"]}
    strength = figures(threat, *family["attack"])
    return nature | strength | {"perks": nature.get("perks", {}) | strength.get("perks", {})}
