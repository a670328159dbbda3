"""Lines that are put in other words before the grammar reads them."""

import re

from solo.gm import words as gist
from solo.language.declarations import UNCLEAR, Declaration
from solo.language.frames import base_verb
from solo.language.lexicon import word_class
from solo.language.parsing import parse
from solo.rules.game import Game

_PAIR = re.compile(r"(?i)(\w+ and (i|me)|me and \w+) ")
_AND_ALSO = re.compile(r"(?i)(oh,? )?and (?P<name>[\w' -]+?)( too| as well)?[.!]?")
_FRONTED = re.compile(r"(?i)\b(and|then) (in|out|up|down|off|on|back|through|across) (we|I) (go|climb|head|run)\b")
_ISNT_IT = re.compile(r"(?i)^(is|are|was|were|does|did|has|have|do(?=n.t (i|we|you|they)\b.*\?))n['’]?t\b")
_BUT_KEEP = re.compile(r"(?i),? but keep(?: back)? (?=(one|two|three|four|five|six|\d+)\b)")
_ANYBODY = re.compile(r"(?i)^(somebody|someone|one of you),? (?!(is|was|has|had|must|will|\w+(s|ed))\b)")
_AFTER = re.compile(r'(?i)after (?P<verb>\w+ing)\b(?P<object>[^,."]*), (?P<then>.+)')
_ENDING_AFTER = re.compile(r'(?i)(?P<then>[^,."]+),? after (?P<verb>\w+ing)\b(?P<object>[^,."]*)\.?')


def last_done(game: Game) -> str:
    return "".join(game.state.referents.get("did", ()))


def in_full(game: Game, line: str) -> str:
    """ "Somebody light a torch" and "Jory and I push" are the party's deeds. "And the rope" goes on from the last."""
    line = _FRONTED.sub(r"\1 \3 \4 \2", _ANYBODY.sub("", line))  # "and down we go"
    line = _ISNT_IT.sub(r"\1", line)  # "isn't it locked?" asks whether it is
    line = _BUT_KEEP.sub(" except ", line).replace("high five", "high-five")
    line = f"go to the {line}" if line.lower().strip(" .!") == "next room" else line
    line = _in_order(game, line) if "fter " in line else line
    if (pair := _PAIR.match(line)) and any(each.name.lower() in pair[0].lower().split() for each in game.party):
        return f"we {line[pair.end() :]}"
    if (more := _AND_ALSO.fullmatch(line)) and last_done(game) in word_class("continuable"):
        if all(each.verb == UNCLEAR for each in parse(more["name"])):
            return f"{last_done(game)} {more['name']}"
    return line


def _in_order(game: Game, line: str) -> str:
    """ "After pulling the lever, go north" is two deeds. At the end of a line, only a writer's deed counts so."""
    if "?" in line or not (said := _AFTER.fullmatch(line) or _ENDING_AFTER.fullmatch(line)):
        return line
    verb = base_verb(said["verb"].lower())
    first, then = parse(f"{verb}{said['object']}"), parse(said["then"])
    if len(first) != 1 or not all(map(_is_a_deed, first + then[:1])) or _is_just_done(game, first[0]):
        return line
    return f"{first[0].text}, then {said['then']}" if said.re is _AFTER or verb in game.world.deed_verbs else line


def _is_a_deed(declaration: Declaration) -> bool:
    return not (declaration.negated or declaration.verb in (UNCLEAR, "question", *word_class("spoken")))


def _is_just_done(game: Game, deed: Declaration) -> bool:
    named, last = gist.keywords(deed.rest), gist.keywords(" ".join(game.state.referents.get("it", ())[:1]))
    return deed.verb == last_done(game) and (not named or not named.isdisjoint(last))
