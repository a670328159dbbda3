"""From a declaration to actions on what the party can perceive."""

import re
from collections.abc import Iterable, Iterator

from msgspec import structs

from solo.gm import step, tasks
from solo.language import naming, questions, refining, speaking, terms
from solo.language.authored import as_written, writers_word
from solo.language.clarifying import is_meant
from solo.language.commands import command
from solo.language.declarations import UNCLEAR, Declaration
from solo.language.durations import timed
from solo.language.grouping import grouped
from solo.language.journeys import (
    OUTDOORS,
    destination_in,
    journey,
)
from solo.language.kinds import is_any
from solo.language.lexicon import function_words, is_personal, word_class
from solo.language.objects import Objects
from solo.language.plain import Plain
from solo.language.pronouns import personify, remember
from solo.language.purchases import FROM_STOCK, barter, purchases
from solo.language.repeats import repeated
from solo.language.resolving import Declined, Resolver
from solo.language.retelling import as_deed
from solo.language.scene import Scene
from solo.language.spelling import common_verbs, corrected
from solo.language.verbless import verbless
from solo.language.words import name_words
from solo.model.actions import Action, Target
from solo.model.effects import Power
from solo.model.events import Refusal, Unclear
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules.game import Game

_SPLITTING = re.compile(r"(?i)\b(send|alone|on \w+ own|by \w+self|while we|(stay|wait|remain) (here|behind))\b")
_ASKING_THE_SHOP = re.compile(r"(?i)(will|would|do|can|could) you ")


def bind(game: Game, declaration: Declaration) -> Iterator[Action]:
    """Each action must be resolved before the next is drawn. Raises Refusal or Unclear."""
    if declaration.negated and declaration.verb == "attack" and game.state.fight and not declaration.phrases:
        if declaration.actor and _actor(Scene.of(game), declaration) is not tasks.doer(game, None):
            declaration = Declaration("defend", declaration.text, "defend", actor=declaration.actor)
    if declaration.negated:
        game.emit("refrained")
        return
    scene = Scene.of(game)
    room = game.state.room
    targets: list[Target] = []
    others: list[Target] = []
    try:
        for action in _meant(scene, declaration):
            if action.target and not isinstance(action.target, (Power, Room)):
                targets.append(action.target)
            elif action.verb in word_class("moving") and game.mode in OUTDOORS:
                game.state.referents.pop("you", None)  # so that a bare name now answers "Where to?"
            others = [action.other] if action.other else []
            remember(game, targets, others)
            if declaration.verb == "talk" and isinstance(action.target, Thing):
                personify(game, action.target)
            game.state.referents["did"] = ["talk" if action.verb == "talk" else declaration.verb]
            yield speaking.with_topic_mended(game, action) if action.verb == "talk" and action.text else action
    except Declined:
        return
    if game.changes != scene.changes and game.state.room == room and (turned_up := Scene.of(game).new_since(scene)):
        remember(game, targets[-1:], [*turned_up, *others])


def _meant(scene: Scene, declaration: Declaration) -> Iterable[Action]:
    if type(declaration) is not Plain:
        return (_guessed if declaration.framed else _actions)(scene, declaration)
    if declaration.verb == "talk" and declaration.action.text:
        return (speaking.with_subject(Resolver(scene, "talk"), declaration.action),)
    return (declaration.action,)


def _guessed(scene: Scene, declaration: Declaration) -> Iterator[Action]:
    """A deed that is in doubt is put to the player, if it could be done here. Otherwise its other reading stands."""
    game, told = scene.game, len(scene.game.events)
    framed = structs.replace(declaration, verb=declaration.framed)
    if said := speaking.addressed(scene, framed) or speaking.request(scene, framed):
        yield said  # it is put to somebody, and is no deed at all
        return
    by_the_rules, other = (framed, declaration) if declaration.verb == "improvise" else (declaration, framed)
    actions = _actions(scene, by_the_rules)
    try:
        first = next(actions)
        rule = step.plan(game, first)[0]
    except (Refusal, Unclear, StopIteration):
        if not game.declined:
            del game.events[told:]
            yield from _actions(scene, other)
        return
    guess = command(game, structs.replace(first, word=""))
    if rule.passive or (first.verb == "attack" and game.foes):
        game.emit("understood", words=guess)
    elif not is_meant(game, declaration.text, how="verb", words=guess):
        return
    yield first
    yield from actions


def _actions(scene: Scene, declaration: Declaration) -> Iterator[Action]:
    game = scene.game
    if addressed := speaking.addressed(scene, declaration) or speaking.request(scene, declaration):
        yield addressed
        return
    declaration = refining.refined(scene, declaration)
    if not _is_wanted(game, declaration):
        return
    verb, word = declaration.verb, writers_word(scene, declaration)
    action = Action(verb, actor=_actor(scene, declaration), manner=declaration.manner, word=word)
    resolver = Resolver(scene, verb or "question", action.actor, declaration.purpose)
    if verb == refining.REFRAIN:
        game.emit("refrained")
    elif verb == UNCLEAR:
        yield verbless(resolver, declaration, action)
    elif verb in ("yes", "no"):
        yield _unasked_answer(scene, declaration)
    elif verb == "question":
        asked = questions.action_for(scene, declaration.rest)
        costly = asked.verb == "rumours" and game.mode == "recuperation"  # and a question is otherwise free
        if not costly or game.confirm("did_you_mean", how="asking_around"):
            yield asked
    elif verb in word_class("spoken"):
        yield from _conversation(resolver, declaration, action)
    elif verb == "buy" and _ASKING_THE_SHOP.match(declaration.text):
        yield Action("trade", text=f"my {declaration.rest}", word="trade")
    elif verb == "roll":
        yield structs.replace(action, text="1d2" if "coin" in declaration.rest else declaration.rest)
    elif verb in ("wait", "rest", "camp") and (halt := timed(game, action, declaration.rest)):
        yield halt
    elif verb == "invoke":
        yield _invocation(declaration.rest, action)
    elif verb in (*terms.DEALS, "trade"):
        yield from terms.agreed(game, declaration, _with_objects(resolver, declaration, action))
    else:
        yield from repeated(game, declaration, _with_objects(resolver, declaration, action))


def _conversation(resolver: Resolver, declaration: Declaration, action: Action) -> Iterator[Action]:
    """ "Go and tell Mag" walks back to her first."""
    game = resolver.game
    if who := speaking.sought(resolver.scene, declaration):
        room = game.world.places[who.place]
        if not {"go", "head", "back"} & set(name_words(declaration.text)):
            raise Refusal("elsewhere", who=who, room=room)
        yield Action("go", room, manner=action.manner)
        if who.place != game.state.room:
            return
        resolver = Resolver(Scene.of(game), action.verb, action.actor)
    yield speaking.speech(resolver, declaration, action)


def _with_objects(resolver: Resolver, declaration: Declaration, action: Action) -> Iterator[Action]:
    game = resolver.game
    phrases, action.count = grouped(resolver, declaration.phrases)
    if action.verb in word_class("moving"):
        if action.word in word_class("running") and game.mode == "dark" and not game.state.danger:
            action.manner = action.manner or "quickly"
        going = journey(resolver, action, phrases)
        if going.verb == "scout" and game.mode == "dark" and isinstance(going.target, Way):
            going.verb = "sneak"
        if game.mode in OUTDOORS and going.target is None:
            going.text = going.text or destination_in(game, declaration.text)
        yield going
    elif action.verb in ("put", "drop", "throw") and action.count and _begins_with_money(declaration):
        spent = structs.replace(action, verb="improvise")
        yield from Objects(Resolver(resolver.scene, "improvise", action.actor), declaration, spent, phrases).actions()
    elif swaps := list(barter(resolver, declaration, action, phrases)):
        yield from swaps
    elif action.verb in FROM_STOCK:
        yield from purchases(resolver, declaration, action, phrases)
    else:
        yield from Objects(resolver, declaration, action, phrases).actions()


def _begins_with_money(declaration: Declaration) -> bool:
    return any(is_any(name, "money") for phrase in declaration.phrases[:1] for name in phrase.names)


def _is_wanted(game: Game, declaration: Declaration) -> bool:
    """Check with the player before acting on a harmful guess, or on a plan that was only for "if"."""
    if declaration.strange and declaration.verb and (meant := corrected(declaration.word, common_verbs())):
        raise Unclear("slip", word=declaration.word, words=f"{meant} {declaration.rest}".strip())
    if declaration.misspelt:
        meant = corrected(declaration.misspelt, common_verbs())
        if declaration.verb in word_class("harmful") and not (declaration.verb == "attack" and game.foes):
            return is_meant(game, declaration.text, how="verb", words=f"{meant} {declaration.rest}".strip())
        game.emit("understood", words=meant)
    if declaration.actor and game.party[1:] and not game.state.fight and _SPLITTING.search(declaration.text):
        if declaration.verb in (*word_class("moving"), "wait") or declaration.word in ("up", "down"):
            return game.confirm("did_you_mean", how="together", words="wait" if declaration.verb == "wait" else "go")
    if declaration.text[:8].lower() == "what if " and declaration.verb not in ("question", UNCLEAR):
        return game.confirm("did_you_mean", how="supposing", words=as_deed(declaration))
    if any(role == "condition" for role, _ in function_words().at(name_words(declaration.preface), 0)):
        return game.confirm("did_you_mean", how="now", words=as_deed(declaration))
    return True


def _actor(scene: Scene, declaration: Declaration) -> Actor | None:
    """Whoever is named to do it."""
    if not (name := declaration.actor):
        own = is_personal(declaration.verb) and name_words(declaration.text)[:1] == ("i",)
        return tasks.doer(scene.game, None) if own else None
    words = tuple(name.split())
    members = sorted(naming.fitting(words, scene.label_all(scene.game.party)), key=lambda each: -each[1])
    found = [each for each, _ in members] or Resolver(scene, "aid").resolve(words, lambda each: Action("aid", each))
    if not found or not isinstance(found[0], Actor):
        raise Refusal("not_seen", words=name)
    return found[0]


def _unasked_answer(scene: Scene, declaration: Declaration) -> Action:
    """With no question from the GM, a yes or a no is a writer's verb such as "accept", or is said to a creature."""
    said = " ".join(name_words(declaration.text))
    if said in scene.verbs:
        return as_written(scene, Action("improvise", word=said, text=said))
    if answer := speaking.overheard(scene.game, declaration):
        return answer
    raise Refusal("nothing_asked", verb=declaration.verb)


def _invocation(rest: str, action: Action) -> Action:
    """The trait comes before "for" or "to", and the wish after."""
    words = rest.replace(":", " for ", 1).split()
    joint = next((at for at, word in enumerate(words) if word.lower() in ("for", "to")), len(words))
    wish = words[joint + 1 :]
    if wish and wish[0].lower() in ("add", "find", "get", "have", "create", "introduce"):
        wish = wish[1:]
    return structs.replace(action, skill=" ".join(words[:joint]), text=" ".join(wish))
