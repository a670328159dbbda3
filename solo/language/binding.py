"""From a typed line to actions on what the party can perceive."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from msgspec import structs

from solo.gm import small_talk, tasks, triggers
from solo.gm.choices import choices
from solo.gm.town import enquiring
from solo.language import naming, questions, refining, speaking
from solo.language.asides import as_table_talk, is_remark, with_verbs_carried_over, without_asides
from solo.language.authored import as_written, writers_word
from solo.language.clarifying import is_meant
from solo.language.commands import commands
from solo.language.declarations import UNCLEAR, Declaration
from solo.language.durations import timed
from solo.language.grouping import grouped
from solo.language.journeys import (
    OUTDOORS,
    destination_in,
    is_a_destination,
    journey,
    with_leaving_first,
    with_watch_set,
    without_flourishes,
    without_strolls,
)
from solo.language.kinds import is_any
from solo.language.lexicon import function_words, word_class
from solo.language.objects import Objects
from solo.language.parsing import check_length, parse
from solo.language.pronouns import remember
from solo.language.purchases import FROM_STOCK, barter, purchases
from solo.language.resolving import Declined, Resolver
from solo.language.scene import Scene
from solo.language.spelling import common_verbs, corrected
from solo.language.words import COMMA, STOP, name_words
from solo.model.actions import Action, Target
from solo.model.effects import Power
from solo.model.events import Refusal, Unclear
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.ways import Way
from solo.rules.game import Game

SUGGESTIONS = 4
_PAIR = re.compile(r"(?i)(\w+ and (i|me)|me and \w+) ")
_AND_ALSO = re.compile(r"(?i)(oh,? )?and (?P<name>[\w' -]+?)( too| as well)?[.!]?")
_ANYBODY = re.compile(r"(?i)^(somebody|someone|one of you),? (?!(is|was|has|had|must|will|\w+(s|ed))\b)")
_ASKING_THE_SHOP = re.compile(r"(?i)(will|would|do|can|could) you ")
_QUOTED_BACK = 60  # characters


def read(game: Game, line: str) -> list[Declaration]:
    """The line's declarations, with the scene's names and verbs. Changes nothing."""
    check_length(line)
    line = _ANYBODY.sub("", line)
    if (pair := _PAIR.match(line)) and any(each.name.lower() in pair[0].lower().split() for each in game.party):
        line = f"we {line[pair.end() :]}"
    did = "".join(game.state.referents.get("did", ()))
    if did in word_class("continuable") and (more := _AND_ALSO.fullmatch(line)) and _is_only_a_name(more["name"]):
        line = f"{did} {more['name']}"
    if did == "talk" and small_talk.kind_of("prompts", "", line) and questions.is_conversing(Scene.of(game)):
        return [Declaration("talk", line, "say", speech=line.strip())]
    if appeal := speaking.appeal(game, line):
        said, deed = speaking.parting_deed(game, line) if appeal.verb == "talk" else (line, "")
        return [*read(game, said), *read(game, deed)] if deed else [appeal]
    scene = Scene.of(game)
    if offer := speaking.offer_in(scene, line):
        return parse(offer, refining.vocabulary(scene, offer))
    if game.state.fight and "!" in line and questions.is_a_war_cry(line):
        return [Declaration("attack", line, "attack")]
    if scene.fled and (chased := questions.chased_in(line)) and Resolver(scene, "follow").runner(chased):
        return [Declaration("follow", line, "follow")]
    parsed = parse(questions.with_odds_first(line), refining.vocabulary(scene, line))
    parsed = speaking.with_addressees(scene, [as_table_talk(game, each, line) for each in parsed])
    declarations = [refining.for_the_program(scene, each) for each in parsed]
    if declarations[1:]:
        declarations = _with_parts_given_out(game, with_verbs_carried_over(scene, line, declarations))
    if declarations[1:] or declarations and line.strip(" .!?") != declarations[0].text:
        declarations = without_asides(scene, line, declarations)
    if declarations[1:] and game.mode == "recuperation":
        declarations = without_strolls(declarations)
    if declarations[1:] and game.mode in ("wild", "dark"):
        declarations = with_watch_set(game, declarations)
    if declarations[1:] and game.state.fight:
        declarations = without_flourishes(declarations)
    if game.mode == "dark":
        declarations = with_leaving_first(declarations)
    if not declarations:
        return [Declaration(UNCLEAR, line.strip())] if line.strip() else []
    if scene.has_passwords and triggers.is_password(game, line):
        if all(refining.is_only_words(scene, each) for each in declarations):
            return [Declaration("talk", line, "say", speech=line.strip())]
    return declarations


def _is_only_a_name(text: str) -> bool:
    return all(each.verb == UNCLEAR for each in parse(text))


def _with_parts_given_out(game: Game, declarations: list[Declaration]) -> list[Declaration]:
    """In "I sing while Jory creeps round", the singing is not left to whoever is best at it."""
    if game.state.fight or not any(each.actor for each in declarations):
        return declarations
    mine = (not each.actor and name_words(each.text)[:1] == ("i",) for each in declarations)
    hero = " ".join(name_words(game.hero.name))
    return [structs.replace(each, actor=hero) if own else each for each, own in zip(declarations, mine, strict=True)]


def bind(game: Game, declaration: Declaration) -> Iterator[Action]:
    """Each action must be resolved before the next is drawn. Raises Refusal or Unclear."""
    if declaration.negated:
        game.emit("refrained")
        return
    scene = Scene.of(game)
    before, room = scene.targets, game.state.room
    targets: list[Target] = []
    others: list[Target] = []
    try:
        for action in _actions(scene, declaration):
            targets += [action.target] if action.target and not isinstance(action.target, (Power, Room)) else []
            others = [action.other] if action.other else []
            remember(scene, targets, others)
            game.state.referents["did"] = ["talk" if action.verb == "talk" else declaration.verb]
            yield speaking.with_topic_mended(game, action) if action.verb == "talk" and action.text else action
    except Declined:
        return
    if game.state.room == room and (turned_up := _turned_up(before, Scene.of(game).targets)):
        remember(scene, targets[-1:], [*turned_up, *others])


def _turned_up(before: list[Target], after: list[Target]) -> list[Target]:
    if before == after or set(map(id, before)).issuperset(map(id, after)):
        return []
    seen = set(map(naming.key, before))
    return [each for each in after if naming.key(each) not in seen]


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
    if verb == "refrain":
        game.emit("refrained")
    elif verb == UNCLEAR:
        yield _verbless(resolver, declaration, action)
    elif verb in ("yes", "no"):
        yield _unasked_answer(scene, declaration)
    elif verb == "question":
        yield questions.action_for(scene, declaration.rest)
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
    else:
        yield from _with_objects(resolver, declaration, action)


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
            game.state.referents.pop("you", None)  # so that a bare name now answers "Where to?"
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
    if declaration.text[:8].lower() == "what if " and declaration.verb not in ("question", UNCLEAR):
        return game.confirm("did_you_mean", how="supposing", words=refining.as_deed(declaration))
    if any(role == "condition" for role, _ in function_words().at(name_words(declaration.preface), 0)):
        return game.confirm("did_you_mean", how="now", words=refining.as_deed(declaration))
    return True


def _actor(scene: Scene, declaration: Declaration) -> Actor | None:
    """Whoever is named to do it. The GM otherwise picks the best suited, but nobody else can do my drinking."""
    if not (name := declaration.actor):
        personal = declaration.verb in word_class("bodily") or declaration.verb == "watch"
        own = personal and name_words(declaration.text)[:1] == ("i",)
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


def _verbless(resolver: Resolver, declaration: Declaration, action: Action) -> Action:
    """A name alone goes there, casts it or looks at it. A remark is made to whoever is there."""
    game, text = resolver.game, declaration.text
    name = tuple(word for word in name_words(text) if word != STOP)
    name = name[:-1] if name[1:] and name[-1] in ("then", "next", "first") else name
    noun = tuple(dropwhile(lambda word: word == COMMA or "opener" in function_words().roles(word), name))
    if noun and any(fit > naming.BY_ADJECTIVE for _, fit in resolver.matches(noun)):
        for target in resolver.resolve(noun, lambda each: Action("examine", each))[:1]:
            verb = "cast" if isinstance(target, Power) else "go" if isinstance(target, Way | Room) else "examine"
            return structs.replace(action, verb=verb, target=target, word=verb)
    if game.mode in OUTDOORS and not questions.is_conversing(resolver.scene) and is_a_destination(game, noun):
        return structs.replace(action, verb="travel", word="travel", text=" ".join(naming.telling(noun)))
    if questions.chased_in(text):
        return structs.replace(action, verb="follow", word="follow")
    remark = not declaration.strange and is_remark(resolver, text)
    if (remark or questions.is_on_topic(resolver.scene, text)) and (spoken := speaking.overheard(game, declaration)):
        return spoken
    if game.mode in OUTDOORS and enquiring.knows_of(game, text):
        return Action("question", text=text, word="unseen")
    about = next(filter(None, (resolver.known((word,)) for word in name if resolver.names_something((word,)))), None)
    ideas = [f"'{each}'" for each in _ideas(game, about) or ("undo", "journal")]
    how = "remark" if remark else "about" if about else "words"
    raise Unclear(how, text=text[:_QUOTED_BACK], what=about, ideas=ideas)


def _ideas(game: Game, about: Target | None) -> list[str]:
    """A few different things that could be done here, or to something."""
    possible = [each for each in choices(game) if about is None or about in (each.target, each.other)]
    by_verb: dict[str, Action] = {}
    for each in possible or ([Action("examine", about)] if about else []):
        by_verb.setdefault(each.verb, each)
    handy = sorted(by_verb.values(), key=lambda each: each.verb not in ("go", "examine", "search", "talk", "attack"))
    return commands(game, handy[:SUGGESTIONS])
