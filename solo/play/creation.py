"""Making a character in the source's six steps. Enter takes the suggestion at every step."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar, get_args

from msgspec import structs

from solo import content
from solo.dice.stream import Stream
from solo.errors import InputError
from solo.model.beings import Character, CharacterClass, Pronoun
from solo.model.convert import suggestion
from solo.model.terms import ABILITIES, Ability, slug
from solo.narration.nouns import NUMBERS
from solo.play import sheet
from solo.play.interview import Ask, Interview, Tell, meant, mentioned
from solo.rules import characters, gear
from solo.rules.characters import SCORE_ARRAY
from solo.rules.world import World

T = TypeVar("T")

_TRAIT_PROMPTS = (
    "Lineage: an ancestry, culture or personality",
    "Alignment: an ideal, allegiance or old trade",
    "Asset: a connection or resource",
)
_PRONOUNS = {"her": "she", "woman": "she", "female": "she", "him": "he", "man": "he", "male": "he", "them": "they"}
FINISHED = ("", "done", "no", "none", "nothing")
_PURCHASE = re.compile(rf"(?:(buy|return|sell) )?(?:(?:my|some) )?(?:([0-9]{{1,4}}|{'|'.join(NUMBERS[1:])}) ?x? )?(.+)")


class _Back(Exception):
    """The player wants the question before this one."""


class _Hurry(Exception):
    """The player wants every remaining suggestion."""


def create(
    world: World, stream: Stream, ask: Ask, tell: Tell, level: int = 1, first_class: str | None = None,
    beside: Sequence[Character] = (),
) -> Character:  # fmt: skip
    """A complete character. `first_class` answers the first question, and `beside` is the party so far."""
    return _Creation(world, stream, Interview(ask, tell), level, first_class, beside).run()


class _Creation:
    def __init__(
        self, world: World, stream: Stream, talk: Interview, level: int, first_class: str | None,
        beside: Sequence[Character],
    ) -> None:  # fmt: skip
        self.world, self.stream, self.talk, self.beside = world, stream, talk, beside
        self.class_is_given = first_class is not None
        self.draft = characters.random_character(world, stream, level, first_class, beside)

    @property
    def calling(self) -> CharacterClass:
        calling: CharacterClass = self.world.classes[self.draft.first_class]
        return calling

    def run(self) -> Character:
        steps = (
            ("Choose a class", self.choose_class),
            ("Assign ability scores", self.assign_scores),
            ("Write your background traits", self.write_traits),
            ("Buy gear", self.buy_gear),
            ("Combat stats", self.record_stats),
            ("Describe your character", self.describe),
        )
        self.talk.tell("Enter takes the suggestion in brackets. 'quick' takes all that are left; 'back' goes back.")
        at = 0
        while at < len(steps):
            title, step = steps[at]
            self.talk.tell(f"\n{at + 1} of {len(steps)}. {title}")
            try:
                step()
                at += 1
            except _Back:
                asking = [index for index in range(at) if steps[index][1] != self.record_stats]
                at = max(asking, default=0)
            except _Hurry:
                break
        return self.draft

    def question(self, prompt: str, read: Callable[[str], T]) -> T:
        def read_or_leave(answer: str) -> T:
            if answer.lower() in ("back", "undo"):
                raise _Back
            if answer.lower() in ("quick", "random"):
                raise _Hurry
            return read(answer)

        return self.talk.question(prompt, read_or_leave)

    def change(self, **changes: object) -> None:
        """Alter the draft, or raise InputError and leave it as it was."""
        self.draft = characters.complete(structs.replace(self.draft, **changes), self.world, self.stream)

    def choose_class(self) -> None:
        ids = list(self.world.classes)

        def read(answer: str) -> None:
            numbered = {str(number): id for number, id in enumerate(ids, 1)}
            chosen = numbered.get(answer) or meant(answer or self.draft.first_class, ids)
            chosen = chosen or (named[0] if len(named := mentioned(in_our_words(answer), ids)) == 1 else slug(answer))
            if chosen != self.draft.first_class:
                self.change(first_class=chosen, abilities={}, hp=0, skills=(), gear=None, silver=None)

        if not self.class_is_given:
            self.talk.tell(sheet.class_list(self.world))
            self.question(f"Class [{self.draft.first_class}]", read)
        self.class_is_given = False
        self.talk.tell(f"Class skills: {sheet.class_skills(self.calling)}.")
        for index in range(len(self.draft.skills)):
            self.write_skill(index)

    def write_skill(self, index: int) -> None:
        def read(answer: str) -> None:
            skills = _with(self.draft.skills, index, answer)
            if answer and slug(answer) in map(slug, (*self.calling.skills, *skills[:index])):
                raise InputError(f"you already have {answer}; choose another skill")
            self.change(skills=skills)

        self.question(f"A skill of your own, in your own words [{self.draft.skills[index]}]", read)
        tags = ", ".join(characters.skill_tags(self.draft.skills[index])).replace("-", " ")
        self.talk.tell(
            f"It helps these rolls: {tags}." if tags else "It helps when you name it in a deed that it fits."
        )

    def assign_scores(self) -> None:
        def read(answer: str) -> None:
            if answer:
                assigned = _assignment(answer, self.calling)
                self.change(abilities=characters.starting_scores(self.calling, assigned, self.draft.level), hp=0)

        usual = " ".join(ability[:3] for ability in characters.assigned_in_order(self.calling.abilities))
        self.talk.tell(
            f"Name the abilities from best to worst, and they take {_array()} in turn. Or give six numbers, "
            f"for Str Dex Con Int Wis Cha. Your class then adds 1 to {''.join(self.calling.abilities[:1]).title()}."
        )
        self.change(abilities={}, hp=0)
        self.question(f"Scores [{usual}]", read)
        self.talk.tell(sheet.scores_line(self.draft.abilities))

    def write_traits(self) -> None:
        self.talk.tell("You call on a trait to spend inspiration, and the GM calls on one to make trouble.")
        _in_turn([partial(self.write_trait, index) for index in range(len(_TRAIT_PROMPTS))])

    def write_trait(self, index: int) -> None:
        prompt = f"{_TRAIT_PROMPTS[index]} [{self.draft.traits[index]}]"
        self.question(prompt, lambda answer: self.change(traits=_with(self.draft.traits, index, answer)))

    def buy_gear(self) -> None:
        prices = {id: item.price for id in self.world.items if "common" in (item := self.world.item(id)).tags}
        bought: list[str] = []

        def read(answer: str) -> bool:
            if answer.lower() in FINISHED:
                return False
            if answer.lower() in ("list", "shop", "help", "?", "buy"):
                purse = self.draft.silver or 0
                wares = (f"{id.replace('-', ' ')} {price:g}" for id, price in prices.items() if price <= purse)
                self.talk.tell(f"Within your means, in silver: {', '.join(wares) or 'nothing'}.")
            else:
                self.trade_all(answer.lower(), prices, bought)
                self.talk.tell(sheet.gear_line(self.draft, self.world))
            return True

        self.talk.tell(sheet.gear_line(self.draft, self.world))
        while self.question("Buy what? ('2 torches', 'sell javelin', 'list') [done]", read):
            pass

    def trade_all(self, orders: str, prices: dict[str, float], bought: list[str]) -> None:
        """A list such as "2 torches and a rope" goes through whole, or not at all."""
        draft, basket, verb = self.draft, list(bought), ""
        try:
            for order in filter(None, re.split(r"\s*(?:,|\band\b)\s*", orders)):
                said, number, name = _PURCHASE.findall(order)[0]
                count = int(number) if number.isdigit() else NUMBERS.index(number or "one")
                self.trade((verb := said or verb) in ("sell", "return"), count, name, prices, basket)
        except InputError as error:
            if self.draft is draft:
                raise
            self.draft = draft
            raise InputError(f"after the first of those, {error}; nothing is bought or sold") from None
        bought[:] = basket

    def trade(self, selling: bool, count: int, name: str, prices: dict[str, float], bought: list[str]) -> None:
        """Buy or sell. What was only just bought goes back at its full price, and the class's gear at half."""
        carried = list(self.draft.gear or ())
        stock = dict.fromkeys(carried) if selling else prices
        if (id := meant(name.replace("armour", "armor"), stock)) is None:
            lack = f"you have no '{name}'" if selling else f"the shop has no '{name}'"
            raise InputError(lack + (suggestion(slug(name), stock) or "; 'list' shows what is for sale"))
        price, purse = self.world.item(id).price, self.draft.silver or 0
        if selling:
            if count > carried.count(id):
                raise InputError(f"you have only {carried.count(id)} of those")
            for _ in range(count):
                carried.remove(id)
                purse += price if id in bought else price / 2
                if id in bought:
                    bought.remove(id)
            self.change(gear=tuple(carried), silver=round(purse, 1))
            return
        if count * price > purse:
            raise InputError(f"that would cost {count * price:g} silver, and you have {purse:g}")
        laden = structs.replace(self.draft, gear=(*carried, *[id] * count))
        if gear.is_full(sheet.dressed(characters.complete(laden, self.world, self.stream), self.world)):
            raise InputError("that would fill your load slots, and you could not move")
        self.change(gear=laden.gear, silver=round(purse - count * price, 1))
        bought += [id] * count

    def record_stats(self) -> None:
        self.talk.tell("\n".join(sheet.combat_lines(self.draft, self.world)))

    def describe(self) -> None:
        def read_name(answer: str) -> None:
            check_unused(answer, self.beside)
            if answer:
                self.change(name=answer, pronoun="they")

        def read_pronoun(answer: str) -> None:
            said = (answer or self.draft.pronoun).lower().split("/")[0].strip()
            if (pronoun := _PRONOUNS.get(said, said)) not in get_args(Pronoun):
                raise InputError("choose she, he, they or it")
            self.change(pronoun=pronoun)

        _in_turn(
            [
                lambda: self.question(f"Name [{self.draft.name}]", read_name),
                lambda: self.question(f"She, he, they or it [{self.draft.pronoun}]", read_pronoun),
                lambda: self.question(
                    f"Looks [{self.draft.text}]", lambda said: self.change(text=said or self.draft.text)
                ),
            ]
        )


def _in_turn(questions: Sequence[Callable[[], None]]) -> None:
    """Ask each. Going back from the first leaves the step."""
    at = 0
    while at < len(questions):
        try:
            questions[at]()
            at += 1
        except _Back:
            if not at:
                raise
            at -= 1


def in_our_words(answer: str) -> str:
    """So that "a thief" asks for a rogue."""
    ids = {name: id for id, names in content.data("backgrounds")["class_names"].items() for name in names}
    return re.sub(r"\w+", lambda word: ids.get(word[0].lower(), word[0]), answer)


def _with(phrases: tuple[str, ...], index: int, answer: str) -> tuple[str, ...]:
    return (*phrases[:index], answer or phrases[index], *phrases[index + 1 :])


def _array() -> str:
    return ", ".join(map(str, SCORE_ARRAY))


def _assignment(answer: str, calling: CharacterClass) -> dict[Ability, int]:
    """The array as dealt by "dex con wis", by "0 2 2 1 1 -1", or by "dex 2, con 2, cha -1"."""
    words = re.findall(r"[^\W\d]+|[-+]?[0-9]+", answer.lower().replace("−", "-"))
    numbers = [int(word) for word in words if word[-1].isdecimal()]
    named: list[Ability] = []
    for word in (word for word in words if not word[-1].isdecimal() and word not in ("and", "then")):
        if not (ability := next((each for each in ABILITIES if each == meant(word, ABILITIES)), None)):
            raise InputError(f"'{word}' is not an ability; choose from {', '.join(ABILITIES)}")
        if ability in named:
            raise InputError(f"{ability} is named twice")
        named.append(ability)
    if named and not numbers:
        return characters.assigned_in_order((*named, *calling.abilities))
    if len(numbers) != len(named or ABILITIES):
        raise InputError("give one number for each ability, or name the abilities from best to worst")
    left = list(SCORE_ARRAY)
    for number in numbers:
        if number not in left:
            raise InputError(f"there is no {'other ' * (number in SCORE_ARRAY)}{number} to assign among {_array()}")
        left.remove(number)
    order = dict.fromkeys((*(named or ABILITIES), *calling.abilities, *ABILITIES))
    return dict(zip(order, numbers + left, strict=True))


def check_unused(name: str, party: Sequence[Character]) -> None:
    if any(slug(member.name) == slug(name) for member in party):
        raise InputError(f"someone in the party is already called {name}")
