"""The words that each thing in scope answers to, and which things a phrase could mean."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from solo import content
from solo.gm import features, routes
from solo.language.declarations import Words
from solo.language.lexicon import word_class
from solo.language.words import name_words, singulars
from solo.model.actions import Detail, Target
from solo.model.caching import Memo, per_record
from solo.model.effects import Power
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.stats import Stats
from solo.model.terms import SHORT_DIRECTIONS
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game

# How well a phrase fits, worst first.
BY_ADJECTIVE, BY_KIND, BY_NOUN, BY_ALIAS, BY_NAME = range(1, 6)
_HURT = "wounded hurt injured bloodied bleeding weakened"
_KINDS: dict[type, tuple[str, ...]] = {Trap: ("trap",), Power: ("power",)}


class Label(Struct, frozen=True, gc=False):
    name: Words
    aliases: frozenset[Words]
    nouns: frozenset[str]
    kinds: frozenset[str]  # "weapon", "exit", "monster"
    words: frozenset[str]  # all of those, and the adjectives
    endings: frozenset[str]  # the last word of each name, as it would be typed

    def fit(self, words: Words) -> int:
        if words == self.name or words in self.aliases:
            return BY_NAME if words == self.name else BY_ALIAS
        forms = list(map(singulars, words))
        if not words or any(map(self.words.isdisjoint, forms)):
            return 0
        said = set[str]().union(*forms)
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
    endings = frozenset(name[-1] for name in spelled if name)
    nouns, all_words = _with_singulars(heads), _with_singulars(words | general)
    return Label(told[0], frozenset(told[1:]), nouns, frozenset(general), all_words, endings)


def _nouns(name: Words) -> Words:
    """In "string of pearls", both ends name it."""
    joint = next((at for at, word in enumerate(name) if at and word in word_class("untelling")), len(name))
    return telling(name[:joint])[-1:] + telling(name)[-1:]


def _with_singulars(words: set[str]) -> frozenset[str]:
    return frozenset(form for word in words for form in singulars(word))


Labelled = list[tuple[Target, Label]]
Fits = list[tuple[Target, int]]


def label(game: Game, target: Target) -> Label:
    state = game.state
    if type(target) is Thing:
        return _of_thing(target)[target.id in state.burning]
    if type(target) is Actor:
        calling, hurt = target.sheet and target.sheet.first_class, target.hp < target.stats.max_hp
        return _of_actor(target.stats)[target.name, calling, target.life, target.ally, hurt]
    if type(target) is Way:
        beyond = game.world.places[target.to].name if target.to in state.visited else ""
        return _of_way(target)[beyond, features.rubble(game, target), target.door and features.is_open(game, target)]
    return _of_anything_else(target)


@per_record
def _of_thing(thing: Thing) -> Memo[bool, Label]:
    names = (thing.name, thing.plural, thing.kind, *thing.aka)
    kinds = ("weapon" if thing.weapon else "", "armor" if thing.armor else "", *thing.tags)
    kinds += ("lock" if thing.container else "", "treasure" if thing.value else "")
    return Memo(lambda lit: _label(names, kinds, "lit burning" if lit else "unlit fresh new" if thing.light else ""))


@per_record
def _of_actor(stats: Stats) -> Memo[tuple[Any, ...], Label]:
    nature = stats.nature

    def labelled(name: str, calling: str | None, life: str, ally: bool, hurt: bool) -> Label:
        names = (name, nature.name, *nature.aka, nature.plural, nature.kind, calling or "")
        side = "corpse" if life == "dead" else "companion" if ally else "stranger"
        kinds = (side, nature.pronoun, *(("leader",) if nature.leader else ()), *nature.tags)
        return _label(names, kinds, "dead" if life == "dead" else _HURT if hurt else "", person=True)

    return Memo(lambda state: labelled(*state))


@per_record
def _of_way(way: Way) -> Memo[tuple[Any, ...], Label]:
    def labelled(beyond: str, rubble: int, is_open: bool) -> Label:
        kinds = ("way", way.bearing, *(("door", "lock") if way.door else ("opening",)))
        kinds += (routes.obstacle(way), "rubble" if rubble else "")
        shut = "" if not way.door else "open" if is_open else "closed shut locked"
        names = (way.name, way.exit.name, *getattr(way.exit, "aka", ()), way.direction)
        return _label(names, kinds, f"{beyond} {shut} {way.bearing}ern" + " secret hidden" * bool(way.exit.secret))

    return Memo(lambda state: labelled(*state))


@per_record
def _of_anything_else(target: Target) -> Label:
    kinds = ("room",) if isinstance(target, Room) else _KINDS.get(type(target), ())
    return _label((target.name, *getattr(target, "aka", ())), kinds)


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


def fitting(words: Words, labelled: Labelled) -> Fits:
    """What the words could mean, with how well each fits. Adjectives alone count only if no noun does."""
    if not (told := telling(words) or words):
        return []
    # The last word rules out nearly everything, and cheaply.
    last = singulars(told[-1])
    fits = [(target, fit) for target, each in labelled if not each.words.isdisjoint(last) and (fit := each.fit(told))]
    if len(fits) < 2:
        return fits
    least = min(BY_NOUN, max([fit for _, fit in fits]))
    return [(target, fit) for target, fit in fits if fit >= least]


def is_dead(target: Target) -> bool:
    return isinstance(target, Actor) and target.life == "dead"
