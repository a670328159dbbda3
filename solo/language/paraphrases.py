"""Lines that are put in other words before the grammar reads them."""

import re
from functools import cache

from solo import content
from solo.gm import triggers
from solo.gm import words as gist
from solo.language.declarations import UNCLEAR, Declaration
from solo.language.frames import base_verb
from solo.language.lexicon import word_class
from solo.language.parsing import parse
from solo.rules.game import Game

_PAIR = re.compile(r"(?i)(\w+ and (i|me)|me and \w+) ")
_POWERS_OF = re.compile(r"(?i)(\w+)['’]s (spells|exploits|powers)\W*")
_NOTING = ("note", "make a note", "jot down", "memo")
_AND_ALSO = re.compile(r"(?i)(oh,? )?and (?P<name>[\w' -]+?)( too| as well)?[.!]?")
_AFTER = re.compile(r'(?i)after (?P<verb>\w+ing)\b(?P<object>[^,."]*), (?P<then>.+)')
_ENDING_AFTER = re.compile(r'(?i)(?P<then>[^,."]+),? after (?P<verb>\w+ing)\b(?P<object>[^,."]*)\.?')


def last_done(game: Game) -> str:
    return "".join(game.state.referents.get("did", ()))


def in_full(game: Game, line: str) -> str:
    """ "Jory and I push" is the party's deed. "And the rope" goes on from the last."""
    verbatim = line.lower().startswith(_NOTING) or game.world.has_passwords and triggers.is_password(game, line)
    for pattern, wording in () if verbatim else _rewordings(game.mode == "combat"):
        line = pattern.sub(wording, line) if pattern.search(line) else line  # the search alone is far quicker
    line = _in_order(game, line) if "fter " in line else line
    if (pair := _PAIR.match(line)) and any(each.name.lower() in pair[0].lower().split() for each in game.party):
        return f"we {line[pair.end() :]}"
    if (own := _POWERS_OF.fullmatch(line)) and any(each.name.lower() == own[1].lower() for each in game.party):
        return f"sheet {own[1]} spells"
    if (more := _AND_ALSO.fullmatch(line)) and last_done(game) in word_class("continuable"):
        if all(each.verb == UNCLEAR for each in parse(more["name"])):
            return f"{last_done(game)} {more['name']}"
    return line


@cache
def _rewordings(fighting: bool) -> list[tuple[re.Pattern[str], str]]:
    table = content.data("lexicon/paraphrases")
    rows = table["anywhere"] + table["fighting" if fighting else "at_peace"]
    return [(re.compile(old, re.IGNORECASE), new) for old, new in rows]


def _in_order(game: Game, line: str) -> str:
    """ "After pulling the lever, go north" is two deeds, but "say we will go after eating" is one."""
    if "?" in line or not (said := _AFTER.fullmatch(line) or _ENDING_AFTER.fullmatch(line)):
        return line
    first, then = parse(f"{base_verb(said['verb'].lower())}{said['object']}"), parse(said["then"])
    if len(first) != 1 or not _is_a_deed(game, first[0]) or _is_just_done(game, first[0]):
        return line
    if not then or then[0].negated:
        return line
    # At the end of a line, "after running" tells what has happened, but "after checking for traps" is a precaution.
    bygone = first[0].verb in (*word_class("moving"), "leave", "attack") and first[0].word not in game.world.deed_verbs
    ordered = said.re is _AFTER or not bygone and _is_a_deed(game, then[0])
    return f"{first[0].text}, then {said['then']}" if ordered else line


def _is_a_deed(game: Game, declaration: Declaration) -> bool:
    idle = declaration.verb in (UNCLEAR, "question", "improvise", *word_class("spoken")) or declaration.word == "feel"
    return not idle or declaration.word in game.world.deed_verbs


def _is_just_done(game: Game, deed: Declaration) -> bool:
    """One of a writer's levers is not another."""
    named, last = gist.keywords(deed.rest), gist.keywords(" ".join(game.state.referents.get("it", ())[:1]))
    another = deed.word in game.world.deed_verbs and named and named.isdisjoint(last)
    return deed.verb == last_done(game) and not another
