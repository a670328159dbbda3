"""The words that each thing in scope answers to, and which things a phrase could mean."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from solo import content
from solo.gm import features, routes, scope
from solo.language.declarations import Words
from solo.language.lexicon import word_class
from solo.language.words import name_words, singulars
from solo.model.actions import Detail, Target
from solo.model.effects import Power
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import SHORT_DIRECTIONS
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game

# How well a phrase fits, worst first.
BY_ADJECTIVE, BY_KIND, BY_NOUN, BY_ALIAS, BY_NAME = range(1, 6)
_HURT = "wounded hurt injured bloodied bleeding weakened"


class Label(NamedTuple):
    name: Words
    aliases: frozenset[Words]
    nouns: frozenset[str]
    kinds: frozenset[str]  # "weapon", "exit", "monster"
    words: frozenset[str]  # all of those, and the adjectives

    def fit(self, words: Words) -> int:
        if words == self.name or words in self.aliases:
            return BY_NAME if words == self.name else BY_ALIAS
        forms = [singulars(word) for word in words]
        if not words or any(self.words.isdisjoint(each) for each in forms):
            return 0
        said = {form for each in forms for form in each}
        return BY_NOUN if said & self.nouns else BY_KIND if said & self.kinds else BY_ADJECTIVE


@lru_cache(maxsize=4096)
def telling(words: Words) -> Words:
    """The words that tell one thing from another, with hyphens and possessives taken apart."""
    pieces = [piece.removesuffix("'s") for word in words for piece in SHORT_DIRECTIONS.get(word, word).split("-")]
    return tuple(piece for piece in pieces if piece and piece not in word_class("untelling"))


@lru_cache(maxsize=8192)
def _label(names: tuple[str, ...], kinds: tuple[str, ...] = (), adjectives: str = "", person: bool = False) -> Label:
    names = (names[0], *filter(None, names[1:]))
    spelled = [name_words(name) for name in names]
    told = [telling(name) or name for name in spelled]
    proper = {word for name, words in zip(names, told, strict=True) if person and name.istitle() for word in words}
    heads = {word for name in spelled for word in _nouns(name)} | proper
    synonyms = content.data("lexicon/nouns")
    general = {word for kind in (*kinds, *heads) for word in synonyms.get(kind, "").replace(",", " ").split()}
    words = {word for name in told for word in name} | set(telling(name_words(adjectives)))
    return Label(
        told[0], frozenset(told[1:]), _with_singulars(heads), frozenset(general), _with_singulars(words | general)
    )


def _nouns(name: Words) -> Words:
    """In "string of pearls", both ends name it."""
    joint = next((at for at, word in enumerate(name) if at and word in word_class("untelling")), len(name))
    return telling(name[:joint])[-1:] + telling(name)[-1:]


def _with_singulars(words: set[str]) -> frozenset[str]:
    return frozenset(form for word in words for form in singulars(word))


def label(game: Game, target: Target) -> Label:
    match target:
        case Thing():
            kinds = ("weapon" if target.weapon else "", "armor" if target.armor else "", *target.tags)
            kinds += ("lock" if target.container else "", "treasure" if target.value else "")
            lit = "lit burning" if target.id in game.state.burning else "unlit fresh new" if target.light else ""
            names = (target.name, target.plural, target.kind, *target.aka)
            return _label(names, kinds, lit)
        case Actor():
            nature = target.stats.nature
            names = (target.name, nature.name, *nature.aka, nature.plural, nature.kind)
            names += (target.sheet.first_class,) if target.sheet else ()
            side = "corpse" if target.life == "dead" else "companion" if target.ally else "stranger"
            rank = ("leader",) if nature.leader else ()
            hurt = "dead" if target.life == "dead" else _HURT if target.hp < target.stats.max_hp else ""
            return _label(names, (side, nature.pronoun, *rank, *nature.tags), hurt, person=True)
        case Way():
            beyond = game.world.places[target.to].name if target.to in game.state.visited else ""
            names = (target.name, target.exit.name, *getattr(target.exit, "aka", ()), target.direction)
            kinds = ("way", target.bearing, *(("door", "lock") if target.door else ("opening",)))
            kinds += (routes.obstacle(target), "rubble" if features.rubble(game, target) else "")
            shut = "" if not target.door else "open" if features.is_open(game, target) else "closed shut locked"
            return _label(names, kinds, f"{beyond} {shut} {target.bearing}ern")
        case Trap():
            return _label((target.name, *target.aka), ("trap",))
        case Room():
            return _label((target.name, *getattr(target, "aka", ())), ("room",))
        case Power() | Detail():
            return _label((target.name, *target.aka), ("power",) if isinstance(target, Power) else ())


def key(target: Target) -> str:
    """What the state remembers a thing by."""
    return f"{type(target).__name__}:{target.name if isinstance(target, Detail) else target.id}"


def likeness(game: Game, target: Target) -> str:
    """The same for things so alike that nobody would ask which was meant."""
    if isinstance(target, Actor) and not target.ally:
        return f"{target.life} {target.stats.nature.name}"
    if isinstance(target, Thing) and (gear.bearer(game, target.id) or not target.container):
        return target.name
    return key(target)


class Scene:
    """What can be named at one moment."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def targets(self) -> list[Target]:
        return scope.in_scope(self.game)

    @cached_property
    def labelled(self) -> list[tuple[Target, Label]]:
        return self.label_all(self.targets)

    @cached_property
    def powers(self) -> list[tuple[Target, Label]]:
        return self.label_all(scope.known_powers(self.game))

    @cached_property
    def room(self) -> list[tuple[Target, Label]]:
        return self.label_all([self.game.room])

    @cached_property
    def rooms(self) -> list[tuple[Target, Label]]:
        return self.label_all(scope.known_rooms(self.game))

    def label_all(self, targets: Sequence[Target]) -> list[tuple[Target, Label]]:
        return [(target, label(self.game, target)) for target in targets]

    def among(self, verb: str) -> list[tuple[Target, Label]]:
        """Places are named only to go there or ask about them, and powers to use or learn about them."""
        rooms = self.rooms if verb in word_class("placed") else self.room
        powers = self.powers if verb in word_class("empowered") else []
        return [*self.labelled, *powers, *rooms]


def fitting(words: Words, labelled: Iterable[tuple[Target, Label]]) -> list[tuple[Target, int]]:
    """What the words could mean, with how well each fits. Adjectives alone count only if no noun does."""
    told = telling(words) or words
    last = singulars(told[-1]) if told else ()  # it rules out nearly everything, and cheaply
    fits = [(target, fit) for target, each in labelled if not each.words.isdisjoint(last) and (fit := each.fit(told))]
    least = min(BY_NOUN, max((fit for _, fit in fits), default=0))
    return [(target, fit) for target, fit in fits if fit >= least]
