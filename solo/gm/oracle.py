"""The oracle: dice for whatever the scenario has left undecided."""

import re
from typing import Any

from solo import content
from solo.gm import scope, twists, words
from solo.model.growth import CATEGORIES
from solo.model.things import Thing
from solo.rules import gear
from solo.rules.game import Game

ODDS = {"very unlikely": 10, "unlikely": 25, "even": 50, "likely": 75, "very likely": 90}
THINGS_A_ROOM = 3
_AFTER_THE_THING = re.compile(
    r"\b(?:i|we|that|which|to|for|with|before|after|big enough|long enough)\b| (?:near|by|beside|among|lying) "
)


def tables() -> dict[str, Any]:
    return content.data("oracle")


def answer_for(roll: int, odds: int) -> str:
    """At or under the odds is yes. The outer fifth of each side adds "and", and the fifth by the line "but"."""
    if roll <= odds:
        share = roll / odds
        return "yes_and" if share <= 0.2 else "yes" if share <= 0.8 else "yes_but"
    share = (roll - odds) / (100 - odds)
    return "no_but" if share <= 0.2 else "no" if share <= 0.8 else "no_and"


def has_twist(roll: int, pool: int) -> bool:
    """Doubles whose digit is at most the pool's size."""
    return roll % 11 == 0 and roll // 11 <= pool


def flavours(game: Game) -> list[str]:
    """The names of the meaning tables that suit this place and its growth."""
    room, growth = game.room, game.world.scenario.growth
    about = f"{room.name} {' '.join(room.tags)} {' '.join(scope.room_prose(game))}"
    suiting = [name for name, table in tables()["places"].items() if words.mentions(about, table["words"])]
    return suiting + [category for category in CATEGORIES if (getattr(growth, category) or 0) >= 2]


def judge(game: Game, question: str) -> str:
    """The odds of a yes, from how well what is asked about fits the place."""
    places = tables()["places"]
    fitting = [
        *scope.room_prose(game),
        *(f"{places[name]['words']} {places[name]['likely']}" for name in flavours(game)),
    ]
    if words.mentions(question, tables()["far_fetched"]):
        return "very unlikely"
    if words.mentions(question, *fitting, tables()["commonplace"]):
        return "likely"
    elsewhere = any(words.mentions(question, table["likely"]) for table in places.values())
    return "unlikely" if elsewhere else "even"


def _key(game: Game, kind: str, subject: str) -> str:
    """The same for a question asked again in other words."""
    alike = {word: group.split()[0] for group in tables()["alike"] for word in map(words.stem, group.split())}
    stems = {alike.get(stem, stem) for stem in words.keywords(subject) - words.keywords(tables()["padding"])}
    if kind == "open":
        stems.update(word for word in words.tokens(subject) if word in ("who", "why", "when", "how"))
    place = game.state.room if kind == "exists" or words.includes(subject, tables()["local"]) else ""
    return f"{kind}/{place}/{' '.join(sorted(stems))}"


def yes_or_no(game: Game, question: str, odds: str = "", thing: str = "", about: str = "") -> None:
    """`thing` is what a yes would put in the scene, and `about` is what any pronoun in the question stands for."""
    state = game.state
    claims = [words.Claim(thing, True)] if thing else words.claims(question)
    keys = [
        _key(game, "exists", thing) if thing else _key(game, "whether", f"{each.statement} {about}") for each in claims
    ]
    for key, claim in zip(keys, claims, strict=True):
        if key in state.answers and ((true := state.answers[key].startswith("yes")) or not claim.has_middle):
            again = "yes" if true == claim.affirmed else "no"
            game.emit("oracle", how="again", question=question, answer=tables()["answers"][again])
            return
    key, affirmed = keys[0], claims[0].affirmed
    if thing and is_picked_over(game):
        game.emit("oracle", how="picked_over", question=question)
        return
    odds = odds or judge(game, question)
    roll = state.chance.die(100)
    answer = answer_for(roll, ODDS[odds])
    state.answers[key] = "yes" if answer.startswith("yes") == affirmed else "no"
    riders = tables()["riders"]["thing" if thing else "fact"].get(answer)
    rider = state.chance.pick(riders) if riders else ""
    said = tables()["answers"][answer] + (f" {rider}" if rider else "")
    game.emit(
        "oracle", how="rolled", question=question, odds=odds, chance=ODDS[odds], roll=roll, result=answer, answer=said
    )
    if thing and answer.startswith("yes"):
        game.emit("conjured", thing=supply(game, thing))
    if has_twist(roll, state.pool):
        twists.twist(game)


def either(game: Game, question: str, options: list[str], about: str = "") -> None:
    """Settle "is it paint or blood?"."""
    state, key = game.state, _key(game, "either", f"{question} {about}")
    if key in state.answers:
        game.emit("oracle", how="again", question=question, answer=state.answers[key])
        return
    roll = state.chance.die(100)
    answer = state.answers[key] = f"{options[roll > ODDS['even']].capitalize()}."
    game.emit(
        "oracle",
        how="rolled",
        question=question,
        odds="even",
        chance=ODDS["even"],
        roll=roll,
        result=answer,
        answer=answer,
    )


def thing_in(wish: str) -> str:
    """What is wished for, without what it is for: "a plank" in "a plank that I could wedge the door with"."""
    return _AFTER_THE_THING.split(wish.lower())[0].strip() or wish


def is_forbidden(wish: str) -> bool:
    """Neither the oracle nor a trait supplies a key, treasure, supplies or an exit."""
    lists = tables()
    return words.mentions(thing_in(wish), *lists["forbidden"].values()) or words.mentions(wish, lists["forbidden_uses"])


def is_picked_over(game: Game) -> bool:
    return game.state.deeds.get(f"conjured:{game.state.room}", 0) >= THINGS_A_ROOM


def supply(game: Game, wish: str, aka: tuple[str, ...] = ()) -> Thing:
    """One of the few mundane things that a room yields."""
    key = f"conjured:{game.state.room}"
    game.state.deeds[key] = game.state.deeds.get(key, 0) + 1
    return conjure(game, wish, aka)


def conjure(game: Game, wish: str, aka: tuple[str, ...] = ()) -> Thing:
    """Put a mundane, worthless thing in the scene."""
    use: dict[str, Any] = next((use for use in tables()["uses"] if words.mentions(wish, use["words"])), {})
    name = re.sub(r"^(an?|the|some|any)\s+", "", " ".join(thing_in(wish).split()[:8]))
    if use and re.match(r"(any|some)thing\b", name):
        name = game.state.chance.pick(use["things"])
    elif re.match(r"(any|some)thing\b", name) or not words.keywords(name):
        name = game.state.chance.pick(tables()["oddments"])
    article = "some" if name.partition(" of ")[0].rpartition(" ")[2] in tables()["stuff"].split() else None
    tags = (*use.get("tags", ()), "makeshift")
    thing = Thing(id=game.new_id("found"), name=name, aka=aka, article=article, slots=1, tags=tags)
    game.state.made[thing.id] = thing
    gear.hand(game, thing.id, game.state.room)
    return thing


def _kind_of_open(question: str) -> dict[str, Any]:
    said = " ".join(words.tokens(question))
    kinds: list[dict[str, Any]] = tables()["open"]
    return next(kind for kind in kinds if re.search(kind["pattern"], said))


def is_outright(question: str) -> bool:
    """Whether an open question has a plain answer, such as a name or a number, that no look would give."""
    return not _kind_of_open(question).get("vague")


def has_only_prompts(question: str) -> bool:
    return not _kind_of_open(question)["pattern"]


def is_about_the_past(question: str) -> bool:
    return words.includes(question, tables()["past"])


def _factions_met(game: Game) -> list[str]:
    """In a region, those that were met may belong miles away."""
    if game.world.hexes:
        return []
    met = {actor.faction for actor in game.state.actors.values() if actor.place in game.state.visited}
    return [faction.name for id, faction in game.world.factions.items() if id in met]


def meaning(game: Game, question: str, about: str = "") -> None:
    """Answer an open question: outright if it asks for a name, a number or the like, and otherwise with a prompt."""
    state, key = game.state, _key(game, "open", f"{question} {about}")
    if again := key in state.answers:
        answer = state.answers[key]
    else:
        places = [tables()["places"][name] for name in flavours(game)]
        images = [image for place in places for image in place["images"]]
        fillers = {"action": tables()["actions"], "theme": tables()["themes"], "image": images or tables()["images"]}
        fillers["folk"] = _factions_met(game) or tables()["folk"]
        picks = {name: state.chance.pick(options) for name, options in fillers.items()}
        picks["purpose"] = next(place["purpose"] for place in (*places, tables()) if "purpose" in place)
        answer = state.answers[key] = state.chance.pick(_kind_of_open(question)["answers"]).format(**picks)
    how = "again" if again else "prompts" if has_only_prompts(question) else "meaning"
    if how == "prompts":  # how to use them is said once
        how, state.deeds["told:prompts"] = "more_prompts" if "told:prompts" in state.deeds else how, 1
    game.emit("oracle", how=how, question=question, answer=answer)
