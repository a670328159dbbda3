"""Rulings on deeds that no rule or trigger covers."""

from msgspec import structs

from solo.gm import creatures, effects, harmless, lore, oracle, routes, scope, tasks, topics, triggers, wanderers, words
from solo.gm.deeds import Deed, classify, crossing, kinds, listed, mark_of
from solo.gm.effects.cause import Cause
from solo.gm.purse import check_purse
from solo.gm.verb import Verb
from solo.model.actions import Action, Detail
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import Check, parse_check
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import conditions, rolls
from solo.rules.game import Game


def _as_written(game: Game, action: Action) -> Action | None:
    """However two things are brought together, a trigger for using one on the other answers it."""
    if not (isinstance(action.target, Thing) and isinstance(action.other, Thing | Way)):
        return None
    using = structs.replace(action, verb="use", word="use")
    return using if triggers.answering(game, using) else None


def _as_a_rule(game: Game, action: Action) -> Action | None:
    """Rolling up a rug is a search, and no stunt gets over a way that its writer has closed."""
    if game.mode != "dark":
        return None
    if isinstance(action.target, Thing | Detail) and words.includes(action.text, listed("uncovering")):
        return Action("search", action.target, actor=action.actor, manner=action.manner)
    if game.state.stressed and words.includes(action.text, listed("unwinding")):
        return Action("rest")
    leaping = words.includes(action.text, kinds()["stunt"].words.split(",")) and not crossing(game)
    if leaping and (words.includes(action.text, listed("traversing")) or words.mentions(action.text, listed("holes"))):
        closed = (way for way in scope.ways_here(game) if way.exit.otherwise and not routes.is_walkable(game, way))
        return next((Action("go", way, actor=action.actor) for way in closed), None)
    return None


def _is_real_gear(deed: str) -> bool:
    """Whether what is made, in "make a torch out of a stool", is of the kinds that must be found or bought."""
    return oracle.is_forbidden(" ".join(words.tokens(deed)[1:3]))


def _onlookers(game: Game, mark: Actor) -> list[Actor]:
    """Those of its band that are awake, and that the party knows of."""
    awake = (each for each in creatures.band(game, mark) if not each.stats.perks.helpless)
    return [each for each in awake if each in scope.creatures_here(game)] or [mark]


class Improvise(Verb):
    """`text` is the deed, as words that can follow "you". Its target and `other` are whatever in view it names."""

    names = ("improvise",)
    answers_danger = True

    def instead(self, game: Game, action: Action) -> Action | None:
        return self._as_wished(game, action) or _as_written(game, action) or _as_a_rule(game, action)

    def _as_wished(self, game: Game, action: Action) -> Action | None:
        """Doing what a creature wishes for is a way to win it over."""
        for actor in scope.creatures_here(game):
            shared = words.keywords(action.text) & words.keywords(topics.wish_of(game, actor))
            aimed = actor in (action.target, action.other)
            pleasing = len(shared) + aimed > 1 or aimed and words.includes(action.text, listed("charms"))
            if pleasing and actor.attitude in ("wary", "neutral") and creatures.speaks(actor):
                return Action("persuade", actor, actor=action.actor, text=action.text)
        return None

    def _key(self, game: Game, action: Action, name: str, deed: Deed) -> str:
        mark = mark_of(game, action) if deed.needs in ("foe", "watcher") else None
        return f"deed:{name}:{mark.id if mark else game.state.room}"

    def check(self, game: Game, action: Action) -> None:
        if action.word in listed("fates") or words.includes(action.text, listed("decrees").split(",")):
            raise Refusal("decree")
        check_purse(game, harmless.outlay(action))
        if (kind := classify(game, action)) and self._key(game, action, *kind) in game.state.deeds:
            raise Refusal("done_that")
        if not kind and action.word.partition(" ")[0] in listed("making") and _is_real_gear(action.text):
            raise Refusal("makeshift")

    def as_agreed(self, game: Game, action: Action) -> Action | None:
        if not (kind := classify(game, action)):
            return action
        deed, check = kind[1], self._roll(game, action, kind[1])
        own = "your" in words.tokens(action.text)  # nobody else sharpens my sword
        actor = tasks.doer(game, action, None if own else check)
        ruling = {
            "who": actor,
            "ability": max(check.abilities, key=actor.stats.scores.__getitem__),
            "difficulty": check.difficulty,
            "noisy": deed.noisy,
            "time": "an action" if game.state.fight else "a move",
            "victim": None if game.state.fight else self.provokes(game, action),
        }
        agreed = game.confirm("ruling", gain=deed.gain, risk=deed.risk, **ruling)
        return structs.replace(action, actor=actor) if agreed else None

    def provokes(self, game: Game, action: Action) -> Actor | None:
        kind = classify(game, action)
        mark = mark_of(game, action) if kind and kind[1].needs == "foe" else None
        return mark if mark not in game.foes else None

    def costs_action(self, game: Game, action: Action) -> bool:
        return classify(game, action) is not None

    def resolve(self, game: Game, action: Action) -> None:
        if not (kind := classify(game, action)):
            harmless.play_out(game, action)
            return
        name, deed = kind
        mark, check = mark_of(game, action), self._roll(game, action, deed)
        prop = next((each for each in (action.other, action.target) if isinstance(each, Thing | Detail)), None)
        mighty = [prop.name] if prop and not getattr(prop, "passing", False) else []
        actor, succeeded = tasks.attempt(
            game, action, check, action.text.replace(" your ", " the "), mighty=mighty, stakes=bool(deed.risk)
        )
        if deed.noisy and not game.state.fight:
            tasks.make_noise(game, action, actor)
        harmless.release(game, action)
        harmless.pay(game, action)
        if succeeded:
            game.state.deeds[self._key(game, action, name, deed)] = 1
            self._succeed(game, action, deed, actor, mark)
        else:
            effects.apply(game, deed.failure, Cause(actor, object=mark, name="a rash deed"))
            if deed.needs == "watcher" and mark and game.state.sneaking:
                game.state.sneaking = False
                game.emit("noticed", how="yes", who=_onlookers(game, mark))
        if deed.needs == "foe":
            conditions.use_up(game, actor, "attack")

    def _roll(self, game: Game, action: Action, deed: Deed) -> Check:
        check = parse_check(deed.roll)
        mark = mark_of(game, action) if deed.needs in ("foe", "watcher") else None
        tougher = mark.stats.nature.hit_dice // 3 if mark else 0
        return Check(check.abilities, rolls.difficulty_of(check) + tougher, check.tags)

    def _succeed(self, game: Game, action: Action, deed: Deed, actor: Actor, mark: Actor | None) -> None:
        aimed = [mark] if mark and deed.needs in ("foe", "watcher") and mark.place == game.state.room else []
        if aimed or deed.needs not in ("foe", "watcher"):
            effects.apply(game, deed.success, Cause(actor, aimed, mark if aimed else action.target, power=bool(aimed)))
        if deed.mark:
            game.alter_room(mark=deed.mark)
        if deed.outcome == "distraction" and game.state.danger:
            game.emit("averted", how="distracted", who=wanderers.coming(game))
            wanderers.avert(game)
        elif deed.outcome == "distraction" and mark and not game.state.fight:
            game.state.sneaking = True
            game.emit("noticed", how="lost", who=_onlookers(game, mark))
        elif deed.outcome == "crossing" and (way := crossing(game)):
            game.state.roped.add(way.id)
            game.emit("rigged", who=actor, way=way)
        elif deed.outcome == "trait":
            lore.tell_rumour(game)
