"""What a player looks up: gear, a sheet, the party, the clock, goals, the map, and the expedition at its end."""

from collections.abc import Iterable
from math import comb
from typing import TYPE_CHECKING

from msgspec import structs

from solo.gm import describing, flames, pool, scope, words
from solo.gm.wild import land, supplies
from solo.model.effects import Power
from solo.model.events import Event
from solo.model.state import Actor
from solo.model.terms import ABILITIES, MOVE
from solo.narration import nouns
from solo.narration.prose import renders
from solo.play import sheet, shelf
from solo.play.program.registry import command, page
from solo.rules import gear, party
from solo.rules.characters import TOP_LEVEL, class_levels, traits
from solo.rules.game import Game

if TYPE_CHECKING:
    from solo.play.session import Session

MODE_NAMES = {"dark": "The Dark", "combat": "Combat", "wild": "The Wild", "recuperation": "Recuperation"}
MAP_SIZE = (78, 40)  # where there is no window to fit


def noise_risk(game: Game) -> float:
    """The chance that a loud task would bring Danger or worse, once its own die is in the pool."""
    dice = game.state.pool + 1
    bad = (count for count in range(dice + 1) if pool.RESULTS[count] not in ("nothing", "stress"))
    return float(sum(comb(dice, count) * 2 ** (dice - count) for count in bad) / 3**dice)


def light_left(game: Game) -> str:
    """ "torch 30m (+3)": the party's longest-lasting light, and its spares."""
    lit = {id: moves for id, moves in game.state.burning.items() if gear.bearer(game, id)}
    spares = len(flames.spares(game))
    if not lit:
        return f"unlit (+{spares})" if spares else "no light"
    id = max(lit, key=lambda id: (lit[id] == flames.ENDLESS, lit[id]))
    time = "" if lit[id] == flames.ENDLESS else f" {lit[id] * MOVE // 60}m"
    return f"{game.thing(id).name}{time} (+{spares})"


def provisions(game: Game) -> dict[str, str]:
    """What matters outside the Dark: the sky and supplies in the Wild, and money in a town."""
    if game.room.mode == "recuperation":
        return {"Purse": nouns.money(game.state.copper)}
    if game.room.mode == "dark":
        return {}
    food, water = supplies.days_left(game)
    return {"Weather": land.weather_name(game), "Days of supplies": f"food {food}, water {water}"}


def states_of(game: Game, member: Actor) -> list[str]:
    return [
        *[member.life] * (member.life != "up"),
        *["inspired"] * member.inspired,
        *describing.conditions_of(game, member),
    ]


def _vitals(game: Game, member: Actor) -> str:
    stats = member.stats
    shield = f" (+{member.shield})" if member.shield else ""
    points = [f"spell points {stats.max_points - member.points_spent}/{stats.max_points}"] * bool(stats.max_points)
    figures = [f"{member.hp}/{stats.max_hp}{shield} hit points", f"Defense {stats.defense}", *points]
    return ", ".join([*figures, *states_of(game, member)])


def _powers(member: Actor, powers: Iterable[Power]) -> Iterable[tuple[str, str]]:
    for power in powers:
        left = [f"{max(power.uses - member.used.get(power.id, 0), 0)} of {power.uses} left"] * bool(power.uses)
        cost = [f"costs {power.level}" if power.level else "free"] * (power.id in member.stats.spells)
        notes = ", ".join([*cost, *["quick"] * power.quick, *left])
        yield f"  {power.name or power.id.replace('-', ' ')}", power.text + f" ({notes})" * bool(notes)


def _exploits(game: Game, member: Actor) -> list[Power]:
    """Those that are always at work as well as those that are used."""
    levels = class_levels(member.sheet) if member.sheet else {}
    known = {
        id: structs.replace(power, id=id)
        for calling, level in levels.items()
        for id, power in game.world.classes[calling].exploits.items()
        if power.level <= level
    }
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


def _export(game: Game, member: Actor) -> None:
    from solo.scenario import character_files

    text = character_files.dumps(party.as_character(game, member))
    game.emit("file", name="", usual=f"{shelf.file_name(member.name)}.toml", contents=text)


@command("inventory")
def inventory(session: "Session", _: str) -> None:
    game = session.game
    rows = [(f"{each.name} ({each.load:g}/{each.stats.slots})", _gear(game, each)) for each in gear.porters(game)]
    treasure = gear.treasure_carried(game)
    rows += [("Purse", nouns.money(game.state.copper)), ("Treasure", f"worth {treasure:,.10g} gold" * bool(treasure))]
    game.events.append(page("inventory", "Carried (slots used)", rows))


@command("exits")
def exits(session: "Session", _: str) -> None:
    describing.exits(session.game)


def goal_rows(game: Game) -> list[tuple[str, str]]:
    """A secret goal shows only once it is met."""
    goals = ((id in game.state.goals, goal) for id, goal in game.world.scenario.goals.items())
    return [("Done" if met else "To do", goal.text) for met, goal in goals if goal.text and (met or not goal.secret)]


@command("goals")
def show_goals(session: "Session", _: str) -> None:
    rows = goal_rows(session.game) or [("", "Nobody has set you a task. Explore, and get out alive.")]
    session.game.events.append(page("goals", "Goals", rows))


@command("sheet")
def show_sheet(session: "Session", name: str) -> None:
    game = session.game
    for member in [each for each in game.party if words.mentions(name, each.name)] or game.party[:1]:
        stats, character = member.stats, member.sheet
        if character and words.mentions(name, "export"):
            _export(game, member)
            continue
        rows = [
            ("Scores", sheet.scores_line({ability: stats.scores[ability] for ability in ABILITIES})),
            ("Health", _vitals(game, member)),
            ("Attacks", "; ".join(map(sheet.strike_line, stats.strikes))),
            ("Skills", ", ".join(dict.fromkeys(stats.skills.values()))),
            ("Traits", "; ".join(traits(character, game.world)) if character else ""),
            ("Gear", _gear(game, member)),
            ("Load", f"{member.load:g} of {stats.slots} slots; speed {stats.speed} feet"),
            *_powers(member, _exploits(game, member)),
            *_powers(member, stats.spells.values()),
        ]
        title = member.name
        if character:
            progress = f", {character.xp} of {character.level + 1} XP" if character.level < TOP_LEVEL else ""
            title = f"{sheet.summary(character)} (renown {stats.scores['renown']}{progress})"
        game.events.append(page("sheet", title, rows))


@command("party")
def show_party(session: "Session", _: str) -> None:
    game = session.game
    rows = [(sheet.summary(each.sheet) if each.sheet else each.name, _vitals(game, each)) for each in game.party]
    game.events.append(page("party", "The party", rows))


@command("status")
def show_status(session: "Session", _: str) -> None:
    game, state = session.game, session.game.state
    rows = [("Time", nouns.clock(state.seconds))]
    if game.room.mode == "dark" and game.world.scenario.pool:
        risk = f"The chance that a loud task now brings Danger or worse is {noise_risk(game):.0%}."
        rows += [("Pool", f"{state.pool} of {pool.FULL} dice. {risk}"), ("Light", light_left(game))]
    rows += provisions(game).items()
    rows += [("Stress", "Every roll is weak until you rest." * state.stressed)]
    rows += [(member.name, _vitals(game, member)) for member in game.party]
    game.events.append(page("status", f"{MODE_NAMES[game.mode]}: {game.room.name}", rows))


@command("map")
def show_map(session: "Session", _: str) -> None:
    from solo.narration.maps.canvas import as_text
    from solo.narration.maps.explored import drawn_map

    session.game.emit("map", text=as_text(drawn_map(session.game, *MAP_SIZE)))


@renders("map")
def _map(event: Event) -> tuple[str, str]:
    return "table", event["text"]


def expedition(game: Game) -> Event:
    """The whole game in a few figures."""
    state, tally, scenario = game.state, game.state.tally, game.world.scenario
    members = [actor for actor in state.actors.values() if actor.sheet and (actor.ally or actor.life == "dead")]
    rooms = sum(id in scenario.rooms for id in state.visited)
    rows = [
        ("Time", nouns.clock(state.seconds)),
        (
            "Explored",
            f"{rooms} of {len(scenario.rooms)} rooms" + f", secrets found: {tally.secrets}" * bool(tally.secrets),
        ),
        ("Fights", f"{tally.fights}, with {tally.slain} slain" if tally.fights else "none"),
        ("The pool", ", ".join(f"{result} {count}" for result, count in tally.pool.items())),
        ("Treasure", f"{gear.treasure_carried(game):,.10g} gold carried, and {nouns.money(state.copper)} in the purse"),
        ("Experience", f"{tally.xp} XP" * bool(tally.xp)),
        *((label.replace("To do", "Not done"), text) for label, text in goal_rows(game)),
        ("Survivors", ", ".join(each.name for each in members if each.life != "dead")),
        ("The fallen", ", ".join(each.name for each in members if each.life == "dead")),
        ("Seed", state.seed),
    ]
    return page("expedition", "The expedition", rows)
