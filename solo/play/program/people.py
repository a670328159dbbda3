"""Who the party are and what they carry: the introductions, the inventory and the sheets."""

from collections.abc import Iterable
from math import ceil
from typing import TYPE_CHECKING

from solo.gm import scope, tasks, words
from solo.model.effects import Power
from solo.model.events import Event
from solo.model.state import Actor
from solo.model.terms import ABILITIES
from solo.narration import nouns
from solo.narration.prose import renders
from solo.play import sheet, shelf
from solo.play.program.gauges import SUPPLIES, provisions, vitals
from solo.play.program.registry import command, page
from solo.rules import gear, party
from solo.rules.characters import traits
from solo.rules.game import Game

if TYPE_CHECKING:
    from solo.play.session import Session


@renders("party_set_out")
def _introductions(event: Event) -> tuple[str, str]:
    hero, *others = (
        f"{each.name} the {sheet.class_name(each.sheet)}" if each.sheet else each.name for each in event["who"]
    )
    return "prose", f"You are {hero}, {f'with {nouns.joined(others)}' if others else 'and you go alone'}."


def _powers(member: Actor, powers: Iterable[Power]) -> Iterable[tuple[str, str]]:
    for power in powers:
        left = [f"{max(power.uses - member.used.get(power.id, 0), 0)} of {power.uses} left"] * bool(power.uses)
        cost = [f"costs {power.level}" if power.level else "free"] * (power.id in member.stats.spells)
        notes = ", ".join([*cost, *["quick"] * power.quick, *left])
        yield f"  {power.name or power.id.replace('-', ' ')}", power.text + f" ({notes})" * bool(notes)


def _exploits(game: Game, member: Actor) -> list[Power]:
    """Those that are always at work as well as those that are used."""
    known = sheet.exploits(member.sheet, game.world) if member.sheet else {}
    return list((known | member.stats.powers).values())


def _gear(game: Game, member: Actor) -> str:
    in_use = [thing for thing in game.contents(member) if thing.id in member.equipped or thing.id in game.state.burning]
    holders = [thing for thing in game.contents(member) if thing not in in_use and scope.showing(game, thing)]
    packed = [thing for thing in game.contents(member) if thing not in in_use and thing not in holders]
    listed = [
        f"{thing.name} ({'lit' if thing.id in game.state.burning else 'worn' if thing.worn else 'in hand'})"
        for thing in in_use
    ]
    listed += [
        f"{each.name} (holding {nouns.joined(nouns.grouped(scope.showing(game, each), False))})" for each in holders
    ]
    return ", ".join([*listed, *nouns.grouped(packed, definitely=False)]) or "nothing"


def _slots_used(member: Actor) -> str:
    """Tenths are rounded up, so that any room that is shown is really there."""
    return f"{ceil(round(member.load * 10, 6)) / 10:g}"


def _export(game: Game, member: Actor) -> None:
    from solo.scenario import character_files

    text = character_files.dumps(party.as_character(game, member))
    game.emit("file", name="", usual=f"{shelf.file_name(member.name)}.toml", contents=text)


@command("inventory")
def inventory(session: "Session", _: str) -> None:
    game = session.game
    rows = [(f"{each.name} ({_slots_used(each)}/{each.stats.slots})", _gear(game, each)) for each in gear.porters(game)]
    treasure = gear.treasure_carried(game)
    rows += [("Purse", nouns.money(game.state.copper)), ("Treasure", f"worth {treasure:,.10g} gold" * bool(treasure))]
    rows += [row for row in provisions(game).items() if row[0] == SUPPLIES]
    game.events.append(page("inventory", "Carried (slots used)", rows))


def _meant_by_me(game: Game) -> list[Actor]:
    return [tasks.doer(game, None)] if game.party else []


@command("sheet")
def show_sheet(session: "Session", name: str) -> None:
    game = session.game
    for member in [each for each in game.party if words.mentions(name, each.name)] or _meant_by_me(game):
        stats, character = member.stats, member.sheet
        if character and words.mentions(name, "export"):
            _export(game, member)
            continue
        powers = [*_powers(member, _exploits(game, member)), *_powers(member, stats.spells.values())]
        if words.mentions(name, "spells powers exploits cast"):
            game.events.append(page("sheet", f"{member.name}: {vitals(game, member)}", powers))
            continue
        rows = [
            ("Scores", sheet.scores_line({ability: stats.scores[ability] for ability in ABILITIES})),
            ("Health", vitals(game, member)),
            ("Attacks", "; ".join(map(sheet.strike_line, stats.strikes))),
            ("Skills", ", ".join(dict.fromkeys(stats.skills.values()))),
            ("Traits", "; ".join(traits(character, game.world)) if character else ""),
            ("Gear", _gear(game, member)),
            ("Load", f"{_slots_used(member)} of {stats.slots} slots; speed {stats.speed} feet"),
            *powers,
        ]
        game.events.append(page("sheet", sheet.headline(character) if character else member.name, rows))


@command("party")
def show_party(session: "Session", _: str) -> None:
    game = session.game
    rows = [(sheet.summary(each.sheet) if each.sheet else each.name, vitals(game, each)) for each in game.party]
    game.events.append(page("party", "The party", rows))
