"""Turns the name of an item into a thing that works: gear, a potion, a magic weapon or plain treasure."""

import re

from solo import content
from solo.dice.stream import stream
from solo.model.convert import to_toml
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking.draft import Draft, Table, identifier
from solo.scenario.stocking.furnishing import worth
from solo.scenario.stocking.wording import bare, head, sentence, singular

_BEST_BONUS = 3
_ORNAMENT = re.compile(r" (?:set|sewn|inlaid|\w+ed) with .*")


def item(draft: Draft, name: str, summary: Summary, value: float = 0, described: str = "") -> Table:
    """`value` is the source's price in gold, if it gives one. `described` is its full wording."""
    lore = content.data("importing")["loot"]
    words = re.findall(r"[a-z]+", name.lower())
    noun = singular(head(name))
    if noun in lore["flasks"] and "healing" in words:
        summary.converted["items"] += 1
        return {"kind": "healing-potion" if len(words) <= 3 else "greater-healing-potion"}

    kind, spell = _kind(name), _spell(name)
    plus = re.search(r"\+(\d)", name)
    magical = bool(
        plus or spell or noun in lore["arcana"] and "with" not in words or not set(words).isdisjoint(lore["wonders"])
    )
    gear = content.ITEMS[kind] if kind else None
    thing = _named(draft, name, described or name)
    if gear:
        thing["kind"] = kind
    else:
        thing.setdefault("text", stream("looks", name).pick(lore["magic_looks" if magical else "looks"]))
    if gear and (gear.weapon or gear.worn) and (magical or "of" in words):
        bonus = min(_BEST_BONUS, int(plus[1])) if plus else 1
        summary.guessed[f"magic bonuses lowered to +{_BEST_BONUS}"] += bool(plus and int(plus[1]) > bonus)
        summary.guessed["magic arms and armor made +1"] += not plus
        perks = {"bonus": {"attack": bonus}, "magical": True} if gear.weapon else {"defense": bonus}
        thing |= {"tags": ["magic"], "perks": perks}
    elif spell:
        thing |= _holding_spell(spell, thing.get("text", ""), noun in (*lore["flasks"], "scroll"))
        thing["tags"] = ["magic", *(["drink"] if noun in lore["flasks"] else [])]
        summary.guessed["magic items given the nearest spell"] += 1
    elif not gear:
        thing |= {"value": value or worth(draft) * (1 + magical), "slots": 0, "tags": ["magic"] if magical else []}
        if magical:
            summary.kept_as_text["magic items with no like power here, kept as treasure"] += 1
    if value:
        thing["value"] = value
    summary.converted["items"] += 1
    return thing


def _named(draft: Draft, name: str, described: str) -> Table:
    """Ornament is left to the description, unless it is needed to tell the thing from another."""
    short = _ORNAMENT.sub("", name)
    name = name if draft.names[short] else short
    draft.names[short] += 1
    return {"name": name} if bare(described).lower() == name.lower() else {"name": name, "text": sentence(described)}


def _kind(name: str) -> str:
    """The shipped item that the name ends in: "rusty scale mail" is scale-mail."""
    words = identifier(re.split(r" of | with |\(", name.lower())[0]).split("-")
    synonyms = content.data("importing")["loot"]["synonyms"]
    endings = ("-".join(words[start:]) for start in range(len(words)))
    ids = (synonyms.get(id, id) for ending in endings for id in (ending, singular(ending)))
    return next((id for id in ids if id in content.ITEMS), "")


def _spell(name: str) -> str:
    """The spell that follows "of", or is in brackets."""
    found = re.search(r"(?: of |\()([^()]+)", name)
    power = identifier(found[1]) if found else ""
    likenesses = content.data("importing")["loot"]["spells"]
    ids = (power, *(spell for stem, spell in likenesses.items() if stem in power))
    return next((id for id in ids if id in content.SPELLS), "")


def _holding_spell(id: str, text: str, used_up: bool) -> Table:
    spell = content.SPELLS[id]
    power = to_toml(spell) | ({} if used_up else {"uses": 1, "per": "day"})
    return {"text": f"{text} It holds the spell {spell.name}.".strip(), "power": power, "consumed": used_up, "slots": 0}
