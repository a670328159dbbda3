"""SRD monsters in the 5e-bits JSON, as a bestiary that a scenario can include."""

import re
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from solo import content
from solo.errors import InputError
from solo.model.convert import read_strictly
from solo.model.scenario import Scenario
from solo.model.terms import ABILITIES, DAMAGE_TYPES, SIZES, Gait, Sense, slug
from solo.scenario.importing.summary import Summary
from solo.scenario.limits import MOST_ENTRIES
from solo.scenario.stocking.draft import Table, identifier

CREDIT = (
    "Figures from the System Reference Document 5.1 by Wizards of the Coast LLC, "
    "licensed under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/legalcode)."
)
_MOST_BLOWS = 10
_SPEED_SCALE = 2  # the SRD's 30 feet is this game's 60
_CONDITIONS = {"paralyzed": "paralysed", "exhaustion": "exhausted", "unconscious": "asleep", "petrified": "paralysed"}
_TAGS = {"beast": "beast", "humanoid": "humanoid", "undead": "undead", "plant": "plant", "construct": "construct"}
_DICE = re.compile(r"\d{1,2}d[1-9]\d?( ?[+-] ?\d{1,3})?|\d{1,3}")
_VENOM = re.compile(r"DC (\d\d?) (\w{3})\w* saving throw(?:, taking| or take) \d+ \(([^)]{1,12})\) (\w+) damage")
_REGENERATION = re.compile(r"regains (\d{1,3}) hit points")

Score = Annotated[int, Meta(ge=0, le=99)]


class Named(Struct):
    index: str = ""
    name: str = ""


class Save(Struct):
    dc_type: Named
    dc_value: Score
    success_type: str = "none"


class Action(Struct):
    name: str = ""
    desc: str = ""
    attack_bonus: Annotated[int, Meta(ge=-20, le=99)] | None = None
    damage: list[dict[str, Any]] = []
    dc: Save | None = None
    actions: list[dict[str, Any]] = []
    action_options: dict[str, Any] | None = None
    options: dict[str, Any] | None = None


class Harm(Struct):
    damage_dice: str | int = ""
    damage_type: Named | None = None
    dc: Save | None = None


class Armor(Struct):
    value: Score


class Monster(Struct):
    name: str
    hit_points: Annotated[int, Meta(ge=0, le=10_000)]
    armor_class: list[Armor] | Score = 10
    index: str = ""
    size: str = "medium"
    type: str = ""
    desc: str | list[str] = ""
    hit_dice: str = "1d8"
    languages: str = ""
    speed: dict[str, str | int | bool] = {}
    senses: dict[str, str | int] = {}
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    damage_resistances: list[str] = []
    damage_immunities: list[str] = []
    damage_vulnerabilities: list[str] = []
    condition_immunities: list[Named] = []
    actions: list[Action] = []
    special_abilities: list[Action] = []
    legendary_actions: list[Action] = []
    reactions: list[Action] = []


def convert(document: object, summary: Summary) -> Scenario:
    listed = document if isinstance(document, list) else [document]
    if len(listed) > MOST_ENTRIES:
        raise InputError(f"it has more than the limit of {MOST_ENTRIES:,} monsters")
    monsters = msgspec.convert(listed, list[Monster], strict=False)
    bestiary: dict[str, Table] = {}
    for number, monster in enumerate(monsters, 1):
        id = identifier(monster.index or monster.name) or "monster"
        bestiary[f"{id}-{number}" if id in bestiary else id] = _creature(monster, summary)
    summary.converted["monsters"] += len(bestiary)
    return read_strictly(Scenario, {"credit": [CREDIT], "bestiary": bestiary})


def _creature(monster: Monster, summary: Summary) -> Table:
    powers: dict[str, Table] = {}
    attacks, unused = [], [*monster.special_abilities, *monster.legendary_actions, *monster.reactions]
    routine: list[str] = []
    for action in monster.actions:
        choices = msgspec.convert(_choices(action.options), list[Action], strict=False) or [action]
        if action.actions or action.action_options:
            routine = _routine(action, monster, summary)
        elif action.attack_bonus is not None and _harms(action):
            attacks.append(_attack(action))
        elif made := {identifier(each.name) or "power": power for each in choices if (power := _power(each, action))}:
            powers |= made
        else:
            unused.append(action)
    summary.converted.update({"attacks": len(attacks), "special actions": len(powers)})
    summary.kept_as_text["traits and actions, named in each monster's lore"] += len(unused)
    kind = next((tag for word, tag in _TAGS.items() if word in monster.type.lower()), "monster")
    melee = [attack["name"] for attack in attacks if not attack["range"]]
    armor, size = monster.armor_class, monster.size.lower()
    return {
        "name": monster.name.lower(),
        "text": monster.desc if isinstance(monster.desc, str) else " ".join(monster.desc),
        "lore": f"It is known for: {', '.join(each.name.lower() for each in unused)}." if unused else "",
        "tags": [kind],
        "attitude": "neutral" if kind in ("beast", "humanoid") else "hostile",
        "speaks": bool(monster.languages.strip("-— ")) and "can't speak" not in monster.languages,
        "hit_dice": min(60, _number(monster.hit_dice)),
        "hp": monster.hit_points,
        "defense": armor if isinstance(armor, int) else armor[0].value if armor else 10,
        "abilities": {name: score for name in ABILITIES if (score := min(10, getattr(monster, name) // 2 - 5))},
        # This game's Small stops at 2 feet, which is the SRD's Tiny.
        "size": "small" if size == "tiny" else size if size in SIZES[1:] else "medium",
        "speed": _number(monster.speed.get("walk", 0)) * _SPEED_SCALE,
        "attacks": attacks,
        "routine": routine if routine[1:] and len({*routine, *melee}) > 1 else [],
        "powers": powers,
        "perks": _perks(monster) | {"attacks": len(routine[1:])},
    }


def _number(text: object) -> int:
    found = re.search(r"\d{1,4}", str(text))
    return int(found[0]) if found else 0


def _choices(choose: Any) -> list[Any]:
    """The options of a `choose` object."""
    source = choose.get("from") if isinstance(choose, dict) else None
    options = source.get("options") if isinstance(source, dict) else source
    return options if isinstance(options, list) else []


def _routine(multiattack: Action, monster: Monster, summary: Summary) -> list[str]:
    """The names of the attacks in one action. Of several routines, the first is taken."""
    routine = multiattack.actions or _choices(multiattack.action_options)[:1]
    steps = msgspec.convert(routine, list[dict[str, Any]])
    steps = msgspec.convert([each for step in steps for each in step.get("items") or [step]], list[dict[str, Any]])
    blows = {each.name.lower(): each.attack_bonus is not None and bool(_harms(each)) for each in monster.actions}
    usual, names = next(filter(blows.get, blows), ""), list[str]()
    for step in steps:
        name, count = str(step.get("action_name")).lower(), str(step.get("count", 1)).removesuffix(".0")
        if name not in blows:  # a routine may say "Claws" for "Claw"
            name = next((each for each in blows if each.startswith(name.removesuffix("s"))), "")
        if blows.get(name, usual):
            summary.guessed["attack counts given as dice or words, taken as 3"] += not count.isdecimal()
            names += [name or usual] * min(_MOST_BLOWS, _number(count) if count.isdecimal() else 3)
    return names[:_MOST_BLOWS]


def _harms(action: Action) -> list[Table]:
    """An effect for each lot of damage. Of a choice, the first is taken."""
    effects = []
    for entry in action.damage:
        harm = msgspec.convert((_choices(entry) or [entry])[0], Harm, strict=False)
        if _DICE.fullmatch(str(harm.damage_dice)):
            type = identifier(harm.damage_type.index) if harm.damage_type else ""
            effects.append({"damage": f"{harm.damage_dice} {type * (type in DAMAGE_TYPES)}".strip(), **_save(harm.dc)})
    return effects


def _save(save: Save | None) -> Table:
    ability = next((name for name in ABILITIES if save and name[:3] == save.dc_type.index[:3]), "")
    return {"avoid": f"{ability} at {save.dc_value}", "half": save.success_type == "half"} if save and ability else {}


def _attack(action: Action) -> Table:
    first, *extra = _harms(action)
    venom = [] if any("avoid" in each for each in extra) else _venom(action.desc)
    extra = [each for each in extra if not any(slug(each["damage"]) == slug(dose["damage"]) for dose in venom)]
    reach, carry = (re.search(rf"{word} (\d{{1,4}})", action.desc) for word in ("reach", "range"))
    return {
        "name": action.name.lower(),
        "bonus": action.attack_bonus,
        "damage": first["damage"],
        "range": int(carry[1]) if carry and not reach else 0,
        "reach": int(reach[1]) if reach and int(reach[1]) > 5 else 0,
        "on_hit": extra + venom + _affliction(action.desc),
    }


def _venom(description: str) -> list[Table]:
    """Damage on a failed save, which only the description gives."""
    if not (found := _VENOM.search(description)) or not _DICE.fullmatch(found[3]) or found[4] not in DAMAGE_TYPES:
        return []
    save = Save(Named(found[2].lower()), int(found[1]), "half" if "half as much" in description else "none")
    return [{"damage": f"{found[3]} {found[4]}", **_save(save)}]


def _affliction(description: str) -> list[Table]:
    """A condition that the description inflicts on a failed save."""
    found = re.search(r"DC (\d\d?) (\w{3})\w* saving throw[^.]*? or (?:be|become|fall)(?: knocked)? (\w+)", description)
    condition = _CONDITIONS.get(found[3], found[3]) if found else ""
    if not found or condition not in content.CONDITIONS:
        return []
    return [{"condition": condition, "avoid": _save(Save(Named(found[2].lower()), int(found[1]))).get("avoid", "")}]


def _power(action: Action, whole: Action) -> Table:
    """A breath, gaze or roar, which is used once a fight. `whole` describes it, if it is one of a choice."""
    description = whole.desc if action is whole else whole.desc.partition(f"{action.name}.")[2].partition("\n")[0]
    effects = [harm | _save(action.dc) for harm in _harms(action)] or _affliction(description)
    if not action.dc or not effects:
        return {}
    reach = re.search(r"(\d{1,3})[- ]f(?:oo|ee)?t", description)
    return {
        "name": action.name.lower(),
        "target": "foes" if "ach creature" in description else "foe",
        "range": int(reach[1]) if reach else 30,
        "effects": effects,
        "uses": 1,
        "per": "fight",
    }


def _perks(monster: Monster) -> Table:
    conditions = (_CONDITIONS.get(each.index, each.index) for each in monster.condition_immunities)
    healing = (_REGENERATION.search(each.desc) for each in monster.special_abilities if each.name == "Regeneration")
    immune = [*_damage_types(monster.damage_immunities), *(each for each in conditions if each in content.CONDITIONS)]
    return {
        "resist": _damage_types(monster.damage_resistances),
        "vulnerable": [type for type in _damage_types(monster.damage_vulnerabilities) if type in DAMAGE_TYPES],
        "immune": list(dict.fromkeys(immune)),
        "regenerate": next((int(found[1]) for found in healing if found), 0),
        "speeds": {
            gait: _number(feet) * _SPEED_SCALE for gait, feet in monster.speed.items() if gait in get_args(Gait)
        },
        "senses": {sense: _number(feet) for sense, feet in monster.senses.items() if sense in get_args(Sense)},
    }


def _damage_types(entries: list[str]) -> list[str]:
    types = ("nonmagical" if "nonmagical" in entry else entry.lower() for entry in entries)
    return [type for type in types if type in (*DAMAGE_TYPES, "nonmagical")]
