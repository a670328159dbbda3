"""Looking, examining, searching, listening, smelling, reading and recalling."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from solo.gm import (
    age,
    creatures,
    describing,
    features,
    lore,
    scope,
    searching,
    tasks,
    traps,
    triggers,
    wanderers,
    words,
    written,
)
from solo.gm.deeds import listed
from solo.gm.verb import Verb
from solo.gm.verbs import carrying, closures
from solo.gm.when import wording
from solo.model.actions import Action, Detail, Target
from solo.model.articles import the
from solo.model.beings import Creature
from solo.model.effects import Power
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import Check
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import gear, rolls, senses
from solo.rules.game import Game

SEARCH = Check(("intelligence", "wisdom"), None, ("search", "sight"))
LISTEN = Check(("wisdom",), 12, ("hearing",))
RECALL = Check(("intelligence",), 10, ("lore",))


class Look(Verb):
    names = ("look",)
    passive = only_looks = True

    def instead(self, game: Game, action: Action) -> Action | None:
        aimed = action.target is not None and not isinstance(action.target, Room)
        return Action("examine", action.target, actor=action.actor) if aimed else None

    def resolve(self, game: Game, action: Action) -> None:
        describing.room(game)
        if game.state.fight:
            describing.battlefield(game)
        elif coming := scope.approaching(game):
            wanderers.warn(game, coming, "near")


def _is_sensed(game: Game, creature: Actor) -> bool:
    return any(senses.makes_out(game, member, creature) for member in game.party)


class Examine(Verb):
    names = ("examine",)
    passive = only_looks = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if action.word == "study" and (isinstance(target, Trap) or "mechanism" in getattr(target, "tags", ())):
            deed = f"study the workings of {the(getattr(target, 'name', ''))}"
            return Action("improvise", target, actor=action.actor, manner=action.manner, text=deed)
        here = target is None or (getattr(target, "id", "") == game.state.room and isinstance(target, Room))
        return Action("look") if here else None

    def check(self, game: Game, action: Action) -> None:
        target = action.target
        unseen = type(target) is Actor and not target.ally and not _is_sensed(game, target)
        if unseen or type(target) in (Trap, Detail) or (type(target) is Thing and not gear.bearer(game, target.id)):
            tasks.need_sight(game)
        elif isinstance(target, Room):
            raise Refusal("not_here", target=target)

    def resolve(self, game: Game, action: Action) -> None:
        target = action.target
        if isinstance(target, Actor) and target.life == "dead" and action.word == "search":
            game.emit("frisked", who=target)
        elif isinstance(target, (Thing, Way, Actor, Trap)):
            game.state.examined.add(features.found_key(target))
            if game.narrated:
                describing.closely(game, target)
        elif isinstance(target, Detail):
            game.state.examined.add(scope.examined_key(game, target))
            how = "authored" if not target.passing else "passing" if target.text else "plain"
            game.emit("detail", how=how, what=target, text=target.text)
        elif isinstance(target, Power):
            game.emit("power_described", power=target, text=target.text)

    def offers(self, game: Game) -> Iterator[Action]:
        if not game.state.fight:
            yield from (Action("examine", each) for each in unexamined(game, scope.view(game)))
            for detail in scope.details_here(game):
                if scope.examined_key(game, detail) not in game.state.examined:
                    if not scope.is_premature(game, detail):
                        yield Action("examine", detail)


def unexamined(game: Game, here: scope.View) -> list[Thing | Actor | Way]:
    """What is worth a first look: all in view but scenery, plain ways and common gear."""
    examined = game.state.examined
    fresh: list[Thing | Actor | Way] = []
    for thing in here.things:
        if thing.id not in examined:
            fresh.append(thing)
    for actor in here.creatures:
        if actor.id not in examined:
            fresh.append(actor)
    for way in here.ways:
        if (way.door or way.exit.name or way.exit.on) and way.id not in examined:
            fresh.append(way)
    if not (own := game.keepsakes()) <= examined:
        fresh += scope.unpacked(
            game, [thing for thing in game.carried() if thing.id in own and thing.id not in examined]
        )
    return fresh


class Search(Verb):
    names = ("search",)
    carries_on = True
    springs_traps = False

    def instead(self, game: Game, action: Action) -> Action | None:
        # A creature's things are in plain view, or on the floor once it is dead.
        return Action("examine", action.target, word="search") if isinstance(action.target, Actor) else None

    def implied(self, game: Game, action: Action) -> Action | None:
        thing = action.target
        if not isinstance(thing, Thing) or "trap" in action.text.lower() or features.is_locked(game, thing):
            return None
        return closures.opening(game, thing)

    def check(self, game: Game, action: Action) -> None:
        tasks.need_sight(game)
        tasks.need_air(game)

    def resolve(self, game: Game, action: Action) -> None:
        state, target, for_traps = game.state, action.target, "trap" in action.text.lower()
        shut = isinstance(target, Thing) and self.implied(game, action)
        if isinstance(target, Thing) and not shut and (things := scope.showing(game, target)):
            game.emit("holds", how="on" if target.surface else "in", thing=target, things=things)
        check = Check(SEARCH.abilities, None, (*SEARCH.tags, "traps")) if for_traps else SEARCH
        actor, edges = tasks.prepare(game, action, check)
        total = rolls.roll(game, actor, check, "search", open_ended=True, **edges)
        state.searched[state.room] = state.searched.get(state.room, 0) + 1
        found = _uncover(game, total, target)
        # A chest is looked over before it is opened, and left shut if that shows a trap on it.
        if shut and isinstance(target, Thing) and not any(getattr(each, "on", "") == target.id for each in found):
            if not closures.open_in_passing(game, target, tasks.doer(game, action), implied=False):
                return
            found += _uncover(game, total, target)
        if not found:
            game.emit("found_nothing")
        game.failed = False

    def offers(self, game: Game) -> Iterator[Action]:
        if game.mode == "dark":
            yield Action("search")


def _uncover(game: Game, total: int, target: Target | None) -> list[searching.Findable]:
    """Looking in the right place makes up for a poor roll, without the dice giving the place away."""
    hidden = searching.hidden_in(game, game.state.room)
    right_place = target.text if isinstance(target, Detail) and target.text else getattr(target, "id", None)
    devices = triggers.written_on(game, target) if target else ()
    worked = {id for device in devices for effect in device.success for id in effect.reveal}
    found = [
        each
        for each, difficulty in hidden
        if total + 5 * (each.id in worked or right_place in _places(game, each)) >= difficulty
    ]
    for each in found:
        features.discover(game, each)
    return found


def _places(game: Game, feature: searching.Findable) -> tuple[str, ...]:
    if isinstance(feature, Trap):
        return feature.on, wording(game, feature.clue, vary=False)  # which is what its scenery says
    return (game.holder_of(feature.id),) if isinstance(feature, Thing) else ()


class Listen(Verb):
    names = ("listen", "smell")
    passive = True

    def resolve(self, game: Game, action: Action) -> None:
        target = action.target
        source = target if isinstance(target, Thing) else None if isinstance(target, (Way, Actor)) else game.room
        if text := source and wording(game, source.sound if action.verb == "listen" else source.smell):
            game.emit("say", text=text)
        heard = False
        if not isinstance(target, (Thing, Actor)):
            ways = [target] if isinstance(target, Way) else scope.ways_here(game)
            heard = self._sense_beyond(game, action, ways)
        if not (text or heard):
            game.emit("sensed_nothing", how=action.verb)

    def _sense_beyond(self, game: Game, action: Action, ways: Sequence[Way]) -> bool:
        """It costs nothing, so it is rolled only once a move in each room."""
        state, key = game.state, f"listened:{game.state.room}"
        if action.verb != "listen" or not ways or state.fight or state.ending:
            return False
        if abs(state.deeds.get(key, 0)) != state.moves + 1:
            listener = tasks.doer(game, action, LISTEN)
            sharp = rolls.passes(game, listener, LISTEN, "listen", weak=age.muffling(game))
            state.deeds[key] = (state.moves + 1) * (1 if sharp else -1)
        heard = False
        for way in ways if state.deeds[key] > 0 else ():
            if noisy := [each for each in creatures.living_in(game, way.to) if not features.concealment(game, each)]:
                game.emit("heard", way=way, text=wording(game, noisy[0].stats.nature.omen))
                heard = True
        return heard

    def offers(self, game: Game) -> Iterator[Action]:
        if game.mode == "dark" and any(way.to not in game.state.visited for way in scope.ways_here(game)):
            yield Action("listen")


class Touch(Verb):
    names = ("touch",)
    needs_target = brief = True

    def instead(self, game: Game, action: Action) -> Action | None:
        """Sounding the floor with a pole is a search for traps."""
        sounding = action.other and action.word.partition(" ")[0] in listed("probing") and game.mode == "dark"
        if sounding and isinstance(action.target, Detail) and action.target.passing:
            return structs.replace(action, verb="search", word="search", other=None, text="for traps")
        return None

    def resolve(self, game: Game, action: Action) -> None:
        target = action.target
        if isinstance(target, Detail) and not target.passing:
            game.emit("say", text=target.text)
        elif not (isinstance(target, (Thing, Way)) and traps.disturb(game, tasks.doer(game, action), target.id)):
            game.emit("touched", how="creature" if isinstance(target, Actor) else "thing", what=target)


class Read(Verb):
    names = ("read",)
    needs_target = brief = True

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if isinstance(target, Thing) and (target.writing or target.ruined):
            return None
        if isinstance(target, Thing) and target.power and "book" in target.tags:
            return Action("use", target, action.other, action.actor)
        return Action("examine", target) if target else None

    def check(self, game: Game, action: Action) -> None:
        tasks.need_sight(game)
        if isinstance(action.target, Thing) and action.target.ruined:
            raise Refusal("ruined", thing=action.target)

    def resolve(self, game: Game, action: Action) -> None:
        assert isinstance(action.target, Thing)
        leafed = "book" in action.target.tags or words.mentions(action.target.name, listed("leaved"))
        if leafed and not carrying.lay_hands_on(game, action.target, tasks.doer(game, action)):
            return
        game.state.deeds[f"read:{action.target.id}"] = 1
        game.emit("say", text=wording(game, action.target.writing))

    def offers(self, game: Game) -> Iterator[Action]:
        for thing in () if game.state.fight else (*scope.things_here(game), *scope.things_carried(game)):
            if thing.writing and thing.id in game.state.examined and f"read:{thing.id}" not in game.state.deeds:
                yield Action("read", thing)


class Recall(Verb):
    names = ("recall",)
    passive = True

    def resolve(self, game: Game, action: Action) -> None:
        target, state = action.target, game.state
        if isinstance(target, Actor) and not target.sheet:
            kind: Creature | None = target.stats.nature
        else:
            kind = None if target else lore.kind_named(game, action.text)
        if kind is None:
            subject = "" if isinstance(target, Room) else getattr(target, "name", "") or action.text
            told = written.told_of(game, subject)
            game.emit("recalled", how="told" if told else "nothing", subject=subject, text=told)
            return
        key = f"recalled:{kind.kind or kind.id}"
        if key not in state.deeds:
            check = Check(RECALL.abilities, 10 + kind.hit_dice // 2, RECALL.tags)
            state.deeds[key] = int(rolls.passes(game, tasks.doer(game, action, check), check, "remember"))
        if not state.deeds[key]:
            game.emit("recalled", how="blank", subject=kind.name, what=kind)
            return
        perks = kind.perks
        game.emit("recalled", how="lore" if kind.lore else "little", subject=kind.name, what=kind, text=kind.lore)
        for how, types in (("vulnerable", perks.vulnerable), ("resists", perks.resist), ("immune", perks.immune)):
            if types:
                game.emit("recalled", how=how, types=list(types))
