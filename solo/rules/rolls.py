"""Ability rolls and effect rolls, with the inspiration that they earn and spend."""

from collections.abc import Callable, Sequence
from math import inf

from solo.dice.expression import Dice
from solo.model.events import Event, Question
from solo.model.state import Actor
from solo.model.stats import Knack, Stats
from solo.model.terms import USUAL_DIFFICULTY, Check
from solo.rules import conditions, senses
from solo.rules.characters import traits as character_traits
from solo.rules.game import Game


def roll(
    game: Game,
    actor: Actor,
    check: Check,
    purpose: str = "",
    mighty: Sequence[str] = (),
    weak: Sequence[str] = (),
    skill: str = "",
    stakes: bool = False,
    open_ended: bool = False,
) -> int:
    """Roll an ability and return the total. `mighty` and `weak` hold the reasons that the situation gives.

    An open-ended roll shows no difficulty, because the GM reads the result by how high it is.
    """
    stats = actor.stats
    knack = stats.knacks.get((check.abilities, check.tags)) or _knack(stats, check)
    ability, modifiers, bonus = knack.ability, [*knack.modifiers], knack.bonus
    mighty, weak = [*mighty, *knack.mighty], [*weak, *knack.weak]
    if skill := skill or knack.skill:
        modifiers.append((stats.scores["renown"], skill))
        bonus += stats.scores["renown"]
    if actor.ally and game.state.stressed and not stats.perks.fearless:
        weak.append("Stress")
    if "sight" in check.tags and (seen := senses.sight(game, actor)) != senses.CLEAR:
        weak.append("dim light" if seen else "darkness")
    if ability == "dexterity" and senses.is_squeezed(game, actor):
        weak.append("squeezing")
    event = {
        "type": "roll",
        "who": actor,
        "ability": ability,
        "purpose": purpose,
        "difficulty": None if open_ended else difficulty_of(check),
        "modifiers": modifiers,
        "mighty": mighty,
        "weak": weak,
    }
    return throw_d20(game, actor, event, bonus, stakes)


def _knack(stats: Stats, check: Check) -> Knack:
    ability = max(check.abilities, key=stats.scores.__getitem__)
    tags, score = (ability, *check.tags), stats.scores[ability]
    extras = [(stats.perks.bonus[tag], stats.bonus_from[tag]) for tag in tags if tag in stats.perks.bonus]
    bonus = score + sum([number for number, _ in extras])
    skilled, edge = 0, 0
    for tag in check.abilities + check.tags:
        skilled |= tag in stats.skills
        edge += (tag in stats.mighty) - (tag in stats.weak)
    knack = stats.knacks[check.abilities, check.tags] = Knack(
        ability,
        modifiers=((score, ability), *extras),
        bonus=bonus,
        skill=next(filter(None, map(stats.skills.get, tags)), ""),
        mighty=tuple([stats.mighty[tag] for tag in tags if tag in stats.mighty]),
        weak=tuple([stats.weak[tag] for tag in tags if tag in stats.weak]),
        aptitude=bonus + skilled * stats.scores["renown"] + 3 * ((edge > 0) - (edge < 0)),
    )
    return knack


def difficulty_of(check: Check) -> int:
    return USUAL_DIFFICULTY if check.difficulty is None else check.difficulty


def passes(
    game: Game,
    actor: Actor,
    check: Check,
    purpose: str = "",
    *,
    mighty: Sequence[str] = (),
    weak: Sequence[str] = (),
    skill: str = "",
    stakes: bool = False,
) -> bool:
    """Whether the actor makes the roll or, if it is a group roll, the party does."""
    if check.group:
        return group_passes(game, check, purpose, mighty=mighty, weak=weak, stakes=stakes)[0]
    total = roll(game, actor, check, purpose, mighty, weak, skill, stakes)
    return total >= difficulty_of(check)


def group_passes(
    game: Game,
    check: Check,
    purpose: str = "",
    *,
    mighty: Sequence[str] = (),
    weak: Sequence[str] = (),
    stakes: bool = False,
    excused: Sequence[Actor] = (),
) -> tuple[bool, list[Actor]]:
    """Whether at least half the party makes the roll, and who does not. The excused succeed without rolling."""
    members = game.standing()
    difficulty, failures = difficulty_of(check), []
    for member in members:
        if member not in excused and roll(game, member, check, purpose, mighty, weak, "", stakes) < difficulty:
            failures.append(member)
    passed = 2 * len(failures) <= len(members)
    if len(members) > 1:
        how = "passed" if passed else "failed"
        game.emit("group_roll", how=how, successes=len(members) - len(failures), of=len(members))
    return passed, failures


def best_suited(game: Game, check: Check) -> Actor:
    best, most, kind = None, -inf, (check.abilities, check.tags)
    for member in game.party:
        stats = member.stats
        aptitude = (stats.knacks.get(kind) or _knack(stats, check)).aptitude
        if aptitude > most and member.life == "up" and member.sheet:
            if stats.perks.helpless or ("sight" in check.tags and not senses.sight(game, member)):
                aptitude -= 20
            if aptitude > most:
                best, most = member, aptitude
    return best or game.hero


def throw_d20(game: Game, actor: Actor, event: Event, bonus: int, stakes: bool) -> int:
    """Throw the dice for the roll that `event` describes, complete and emit it, and return the total."""
    state = game.state
    by_hand = actor.sheet and game.player.own_dice
    die = _thrower(game, actor, event) if by_hand else state.rolls.die
    edge = (not event["weak"]) - (not event["mighty"])
    faces = [die(20), die(20)] if edge else [die(20)]
    if state.lucky and not by_hand:
        faces = [20 if actor.ally else 2] * len(faces)
    if state.forced_roll:
        faces, state.forced_roll = [state.forced_roll] * len(faces), 0
    while True:  # twice at most, since a reroll spends the inspiration
        event["dice"] = faces
        event["total"] = total = bonus + (faces[0] if not edge else max(faces) if edge > 0 else min(faces))
        event["success"] = success = None if event["difficulty"] is None else total >= event["difficulty"]
        game.events.append(event)
        offered = stakes and success is False  # otherwise only someone who reads the roll can ask
        may_reroll = (offered or game.narrated) and actor.inspired and actor.ally
        if not (may_reroll and _takes_reroll(game, actor, event, offered)):
            break
        die = die if game.player.own_dice else state.rerolls.die
        event, faces = {**event, "rerolled": True}, [*sorted(faces)[1:], die(20)]
    if actor.ally and 1 in faces:
        inspire(game, actor, "one")
    if "roll" in actor.stats.ends:
        conditions.use_up(game, actor, "roll")
    return total


def effect_roll(game: Game, actor: Actor | None, dice: Dice, purpose: str, faces: list[int]) -> int:
    """Roll damage, healing or the like, adding the dice thrown to `faces`. With no actor, the GM rolls."""
    if actor and actor.sheet and (game.player.own_dice or (actor.inspired and game.narrated)):
        return _players_roll(game, actor, dice, purpose, faces)
    return dice.roll(game.state.rolls.die, actor.stats.scores if actor else None, faces)


def _players_roll(game: Game, actor: Actor, dice: Dice, purpose: str, faces: list[int]) -> int:
    """The same for a player who throws their own dice, or who may reroll the worst once they have read the result."""
    event, scores = {"type": "effect_roll", "who": actor, "purpose": purpose}, actor.stats.scores
    die = _thrower(game, actor, event) if game.player.own_dice else game.state.rolls.die
    thrown: list[tuple[int, int]] = []

    def noted(sides: int) -> int:
        thrown.append((die(sides), sides))
        return thrown[-1][0]

    dice.roll(noted, scores)
    if thrown and actor.inspired and _takes_reroll(game, actor, event, False):
        worst = min(range(len(thrown)), key=lambda index: thrown[index][0] - thrown[index][1] / 2)
        sides = thrown[worst][1]
        thrown[worst] = ((die if game.player.own_dice else game.state.rerolls.die)(sides), sides)
    results = iter(thrown)
    return dice.roll(lambda _: next(results)[0], scores, faces)


def _thrower(game: Game, actor: Actor, event: Event) -> Callable[[int], int]:
    def ask(sides: int) -> int:
        def read(line: str) -> str | None:
            line = line.strip().lower()
            return line if line in ("roll", *map(str, range(1, sides + 1))) else None

        asked = {"type": "your_roll", "who": actor, "sides": sides, "what": event.get("purpose") or event["ability"]}
        face = game.player.answer(Question("die", asked, ("roll",), read))
        return game.state.rolls.die(sides) if face == "roll" else int(face)

    return ask


def _takes_reroll(game: Game, actor: Actor, event: Event, offered: bool) -> bool:
    asked = {"type": "reroll_offer", "who": actor, "purpose": event["purpose"]}
    answer = game.player.answer(Question("reroll" if offered else "aside", asked, ("reroll", "no")))
    if answer == "no":
        return False
    actor.inspired = False
    game.emit("inspiration_spent", how="reroll", who=actor, trait=trait_in(game, actor, answer))
    return True


def trait_in(game: Game, actor: Actor, words: str) -> str:
    """The actor's trait that these words come closest to naming; failing that, a different one each time."""
    if not game.narrated:
        return ""
    traits = character_traits(actor.sheet, game.world) if actor.sheet else ()
    named = {word for word in words.lower().split() if len(word) > 3}
    turned = game.state.prose.shuffled(traits or ("Luck",))
    return max(turned, key=lambda trait: len(named.intersection(trait.lower().split())))


def inspire(game: Game, actor: Actor, how: str) -> None:
    """Inspire this character or, since it does not stack, another who lacks it."""
    for member in (actor, *game.party):
        if member.sheet and not member.inspired and member.life != "dead":
            member.inspired = True
            game.state.newly_inspired = member.id if how == "one" else ""
            game.emit("inspired", how=how, who=member)
            return
