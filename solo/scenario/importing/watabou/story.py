"""Reads a Watabou story for who lives in the dungeon and what is worth taking from it."""

import re

from solo.scenario.importing.summary import Summary
from solo.scenario.stocking import foes, quest
from solo.scenario.stocking.draft import Draft, Table
from solo.scenario.stocking.wording import head, sentence, singular

_BAND = re.compile(
    r"\b(?:band|gang|party|pack|tribe|clan|group|horde|swarm|colony) of ((?:[a-z-]+ )??(?![hw]as )[a-z-]+s|[a-z-]+)\b"
)
_PESTS = re.compile(r"\b(?:infested|overrun) (?:by|with) ((?:[a-z-]+ )??[a-z-]+s\b|[a-z-]+)")
_BEAST = re.compile(r"\b[Aa]n? ((?:[a-z-]+,? ){0,4}[a-z-]+) has made its (?:lair|home|nest|den)")
_NAME = r"[A-Z][\w'-]*(?: [A-Z][\w'-]*)*"
_RELICS = (
    re.compile(rf"that (?P<name>{_NAME}), an? (?P<what>[a-z -]+),"),
    re.compile(rf"an? (?P<what>legendary [a-z -]+?) (?P<name>{_NAME})"),
)
_SPECIMEN = re.compile(r"species? of ([a-z]+)")
_RICHES = re.compile(r"\b(gold|jewels|books|artifacts)\b")


def add_story(draft: Draft, story: str, goal: str, token_room: str, summary: Summary) -> tuple[list[Table], str]:
    """Set the intro, the prize and its keeper. Returns the groups that the dungeon is stocked from, and the prize."""
    prize = quest.add_prize(draft, goal, _prize(draft, story))
    groups = [quest.theme_vermin(draft)]
    boss = foes.allowance(draft, foes.BOSS)
    if found := _BAND.search(story) or _PESTS.search(story):
        name = singular(found[1].strip())
        group = _denizens(draft, name, organised=found.re is _BAND)
        # A band's idlers will parley, but its sentries will not.
        groups += [group, group | {"attitude": "hostile"}]
        chief = foes.invented(name, boss)
        mute = chief.get("speaks") is False or found.re is _PESTS and "humanoid" not in chief["tags"]
        chief |= {"name": f"monstrous {name}" if mute else f"{name} chief", "aka": [head(name)]}
        quest.add_boss(draft, goal, chief)
    elif beast := _BEAST.search(story):
        quest.add_boss(draft, goal, foes.invented(beast[1], boss))
    else:
        quest.add_keeper(draft, goal, token_room)
        summary.guessed["the prize's keeper"] += 1
    wanted = quest.called(draft[prize])
    draft.top["intro"] = f"{story.strip() or draft.deal('histories')}\n\nYou have come for {wanted}."
    draft.top["blurb"] = sentence(f"Find {wanted} and carry it out")
    summary.converted["stories made an intro and a goal"] += bool(story.strip())
    return groups, prize


def _prize(draft: Draft, story: str) -> Table:
    if relic := next((found for pattern in _RELICS if (found := pattern.search(story))), None):
        what = relic["what"]
        return {"name": relic["name"], "aka": [what, head(what)], "text": f"The {what}, just as the stories have it."}
    if specimen := _SPECIMEN.search(story):
        return {"name": f"rare {specimen[1]} specimen", "aka": [specimen[1]], "text": "It grows nowhere else."}
    if riches := _RICHES.search(story):
        name = "lost codex" if riches[1] == "books" else "jewelled casket"
        return {"name": name, "aka": ["treasure"], "text": "For once, the rumours were modest."}
    prize: Table = draft.filled(draft.deal("prizes"))
    return prize


def _denizens(draft: Draft, name: str, organised: bool) -> Table:
    """They come singly or in pairs, whether the story says sparrows or dragons."""
    most = foes.allowance(draft, foes.GUARDING)
    kind = foes.namesake(name)
    if not kind or not most / 6 <= foes.shipped_threat(kind) <= most:
        fearsome = bool(kind) and foes.shipped_threat(kind) > most or "dragon" in name
        name = f"{'young' if fearsome else 'giant'} {name}" if fearsome or not organised and " " not in name else name
        kind = foes.new_kind(draft, name, most * (0.75 if fearsome else 0.4))
    if not organised:
        return {"kinds": [kind]}
    faction = {"name": f"the {head(name)} band", "kinds": [kind], "wants": "the place to themselves"}
    return {"kinds": [kind], "faction": draft.add("factions", faction), "attitude": "wary"}
