"""From a declaration to actions on what the party can perceive."""

from collections.abc import Iterator

from msgspec import structs

from solo import content
from solo.gm import scope, triggers
from solo.gm.choices import choices
from solo.gm.verb import VERB_NAMES
from solo.language import naming, questions
from solo.language.commands import command
from solo.language.declarations import UNCLEAR, Declaration, Vocabulary
from solo.language.lexicon import commands, function_words, scene_words, word_class
from solo.language.naming import Scene
from solo.language.objects import Objects, as_deed
from solo.language.parsing import parse
from solo.language.resolving import Declined, Resolver, remember
from solo.language.speaking import speech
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
_SPOKEN = ("talk", "persuade", "intimidate", "deceive", "order")


def vocabulary(scene: Scene) -> Vocabulary:
    game = scene.game
    members = [name for member in game.party for name in (member.name, member.name.split()[0])]
    names = [name for each in (*scene.targets, game.room) for name in (each.name, *getattr(each, "aka", ()))]
    names += [room.name for room in scope.known_rooms(game) if " " in room.name]
    return Vocabulary(
        tuple(dict.fromkeys(members)),
        tuple(dict.fromkeys(names)),
        tuple(sorted(triggers.custom_verbs(game) - VERB_NAMES)),
        _power_names(scene),
        tuple(each.name for each in scope.creatures_here(game)),
    )


def read(game: Game, line: str) -> list[Declaration]:
    """The line's declarations, with the scene's names and verbs. Changes nothing."""
    scene = Scene(game)
    declarations = [_for_the_program(scene, each) for each in parse(questions.with_odds_first(line), vocabulary(scene))]
    if not declarations and line.strip():
        return [Declaration(UNCLEAR, line.strip())]
    if declarations and triggers.is_password(game, line) and not any(_is_deed(scene, each) for each in declarations):
        return [Declaration("talk", line, "say", speech=line.strip())]
    return declarations


def _for_the_program(scene: Scene, declaration: Declaration) -> Declaration:
    topic = name_words(declaration.rest)
    if declaration.verb == "aid" and declaration.text.lower().startswith("help ") and len(topic) == 1:
        someone = Resolver(scene, "talk").default(topic, lambda each: Action("aid", each))
        if not any(isinstance(each, Actor) for each in someone) and topic[0] not in ("him", "her", "them"):
            return Declaration("help", declaration.text, rest=declaration.rest)
    if declaration.verb == "question" and (verb := questions.program_command(declaration.rest)):
        return Declaration(verb, declaration.text)
    if declaration.verb in ("improvise", "use", "go") and "yes" in commands("alone").roles(
        *name_words(declaration.deed)
    ):
        return Declaration("yes", declaration.text)  # "let's do it"
    return declaration


def _is_deed(scene: Scene, declaration: Declaration) -> bool:
    """Whether it has business of its own, and so is not just a password that happens to be a verb."""
    resolver = Resolver(scene, declaration.verb)
    names = (name for phrase in declaration.phrases for name in phrase.names)
    return (
        declaration.verb in ("note", "talk")
        or declaration.verb != UNCLEAR
        and any(map(resolver.names_something, names))
    )


def bind(game: Game, declaration: Declaration) -> Iterator[Action]:
    """Each action must be resolved before the next is drawn. Raises Refusal or Unclear."""
    if declaration.negated:
        game.emit("refrained")
        return
    scene = Scene(game)
    before, room = {naming.key(each) for each in scene.targets}, game.state.room
    targets: list[Target] = []
    others: list[Target] = []
    try:
        for action in _actions(scene, declaration):
            targets += [action.target] if action.target and not isinstance(action.target, Power | Room) else []
            others = [action.other] if action.other else []
            remember(scene, targets, others)
            yield action
    except Declined:
        return
    if game.state.room != room:
        game.state.referents.pop("it", None)
    elif turned_up := [each for each in scope.in_scope(game) if naming.key(each) not in before]:
        remember(scene, targets[-1:], [*turned_up, *others])


def _actions(scene: Scene, declaration: Declaration) -> Iterator[Action]:
    game = scene.game
    if addressed := _addressed(scene, declaration):
        yield addressed
        return
    declaration = _settled(scene, declaration)
    action = Action(
        declaration.verb, actor=_actor(scene, declaration), manner=declaration.manner, word=declaration.word
    )
    if not _is_meant(game, declaration):
        return
    if declaration.verb == UNCLEAR:
        yield _verbless(scene, declaration, action)
    elif declaration.verb == "question":
        yield questions.action_for(scene, declaration.rest)
    elif declaration.verb in _SPOKEN:
        yield speech(Resolver(scene, declaration.verb), declaration, action)
    elif declaration.verb == "roll":
        yield structs.replace(action, text=declaration.rest)
    elif declaration.verb == "invoke":
        yield _invocation(declaration, action)
    else:
        yield from Objects(scene, declaration, action).actions()


def _is_meant(game: Game, declaration: Declaration) -> bool:
    """Check with the player before acting on a harmful guess, or on a plan that was only for "if"."""
    if declaration.misspelt:
        meant = corrected(declaration.misspelt, common_verbs())
        if declaration.verb in word_class("harmful"):
            return game.confirm("did_you_mean", how="verb", words=f"{meant} {declaration.rest}".strip())
        game.emit("understood", words=meant)
    if any(role == "condition" for role, _ in function_words().at(name_words(declaration.preface), 0)):
        return game.confirm("did_you_mean", how="now", words=as_deed(declaration))
    return True


def _settled(scene: Scene, declaration: Declaration) -> Declaration:
    """The declaration with any meaning that only the scene can give it."""
    game, verb = scene.game, declaration.verb
    names = [name for phrase in declaration.phrases for name in phrase.names]
    if verb == "roll" and not any(char.isdigit() for char in declaration.rest):
        checks = content.data("lexicon/checks")
        if skill := next((word for word in name_words(declaration.rest) if word in checks), ""):
            aimed = tuple(phrase for phrase in declaration.phrases if not any(skill in name for name in phrase.names))
            return structs.replace(
                declaration, verb=checks[skill], word=checks[skill], phrases=aimed, rest=declaration.purpose
            )
    if cast := _as_power(scene, declaration):
        return cast
    if declaration.strange and not any(map(Resolver(scene, verb).names_something, names)):
        if not any(scope.mentioned(game, " ".join(name)) for name in names):
            return Declaration(UNCLEAR, declaration.text)
    if (
        verb == "go"
        and (game.state.fight or game.state.danger)
        and not declaration.phrases
        and declaration.word in ("run", "leave", "exit")
    ):
        return structs.replace(declaration, verb="flee")
    if (
        verb in ("unlock", "lock")
        and declaration.word in ("use", "try", "turn")
        and "with" not in name_words(declaration.rest)
    ):
        return structs.replace(declaration, verb="use")  # the key is named first
    if verb == "hire" and game.mode != "recuperation":
        return structs.replace(declaration, verb="recruit")
    if verb == "invoke" and not any(member.inspired for member in game.party) and _calls_on_powers(declaration):
        return structs.replace(declaration, verb="improvise")
    return declaration


def _as_power(scene: Scene, declaration: Declaration) -> Declaration | None:
    """A clause that begins with the name of a known spell or exploit casts it, unless that is an everyday verb."""
    said = name_words(declaration.deed)
    used = said[:1] == ("use",)
    said = said[1 + (said[1:2] == ("my",)) :] if used else said
    ends = [end for role, end in scene_words(Vocabulary(powers=_power_names(scene))).at(said, 0)]
    if not ends or declaration.verb == "cast" or declaration.word in triggers.custom_verbs(scene.game):
        return None
    if ends[0] == 1 and not used:
        everyday = said[0] in word_class("everyday") or said[0] == "sleep" and not scene.game.state.fight
        aims = [each for each, _ in Resolver(scene, "attack").matches(said[1:])] if said[1:] else []
        if everyday or declaration.verb != "improvise" and not all(isinstance(each, Actor) for each in aims):
            return None
        if said[0] in ("fly", "teleport") and declaration.phrases:
            return None
    cast = parse(" ".join(("cast", *said)), vocabulary(scene))[0]
    return structs.replace(declaration, verb="cast", word="cast", phrases=cast.phrases, strange=False)


def _power_names(scene: Scene) -> tuple[str, ...]:
    return tuple(name for power in scope.known_powers(scene.game) for name in (power.name, *power.aka))


def _calls_on_powers(declaration: Declaration) -> bool:
    return not word_class("unseen").isdisjoint(name_words(declaration.rest))


def _invocation(declaration: Declaration, action: Action) -> Action:
    words = declaration.rest.replace(":", " for ", 1).split()
    joint = next((at for at, word in enumerate(words) if word.lower() in ("for", "to")), len(words))
    wish = words[joint + 1 :]
    if wish and wish[0].lower() in ("add", "find", "get", "have", "create", "introduce"):
        wish = wish[1:]
    return structs.replace(action, skill=" ".join(words[:joint]), text=" ".join(wish))


def _actor(scene: Scene, declaration: Declaration) -> Actor | None:
    if not declaration.actor:
        return None
    name = tuple(declaration.actor.split())
    members = naming.fitting(name, scene.label_all(scene.game.party))
    found = (
        [max(members, key=lambda each: each[1])[0]]
        if members
        else Resolver(scene, "aid").resolve(name, lambda each: Action("aid", each))
    )
    if not found or not isinstance(found[0], Actor):
        raise Refusal("not_seen", words=declaration.actor)
    return found[0]


def _addressed(scene: Scene, declaration: Declaration) -> Action | None:
    """For "sexton, let us pass": the words, said to whoever is named first."""
    name = tuple(word for word in name_words(declaration.preface) if word not in (STOP, COMMA))
    found = Resolver(scene, "talk").default(name, lambda each: Action("talk", each)) if name else []
    if not found or not isinstance(found[0], Actor):
        return None
    said = declaration.text.partition(declaration.preface)[2].strip(" ,:")
    request = declaration.verb not in ("talk", "question", UNCLEAR) and not found[0].ally
    return Action("persuade" if request else "talk", found[0], text=declaration.speech or said, word="say")


def _verbless(scene: Scene, declaration: Declaration, action: Action) -> Action:
    """A name alone goes there, casts it or looks at it."""
    name = tuple(word for word in name_words(declaration.text) if word != STOP)
    resolver = Resolver(scene, "question")
    if name and any(fit > naming.BY_ADJECTIVE for _, fit in resolver.matches(name)):
        for target in resolver.resolve(name, lambda each: Action("examine", each))[:1]:
            verb = "cast" if isinstance(target, Power) else "go" if isinstance(target, Way | Room) else "examine"
            return structs.replace(action, verb=verb, target=target, word=verb)
    game = scene.game
    about = next(
        (
            found[0]
            for word in name
            if resolver.matches((word,)) and (found := resolver.default((word,), lambda each: Action("examine", each)))
        ),
        None,
    )
    possible = choices(game)
    fitting = [each for each in possible if about in (each.target, each.other)] if about else []
    if about and not fitting:
        fitting = [Action("examine", about)]
    first_of_each = list({each.verb: each for each in reversed(fitting or possible)}.values())[::-1]
    ideas = [f"'{command(game, each)}'" for each in first_of_each[:SUGGESTIONS]] or ["'undo'", "'journal'"]
    raise Unclear("about" if about else "words", text=declaration.text[:60], what=about, ideas=ideas)
