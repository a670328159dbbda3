"""Types at random into games of every sort: python -m tests.hardening.monkey --turns 1000000"""

import argparse
import random
import re
import traceback
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from solo import content
from solo.gm import scope
from solo.language.lexicon import DIRECTIONS, entries
from solo.model.beings import Character
from solo.narration.nouns import name_of
from solo.play.session import Session
from solo.scenario.generating import generate
from solo.scenario.reading import load, shipped

from . import promises

AGES = (0, 0, 1, 3, 6, 12, 18, 30)
JUNK = (
    "", " ", "?", "...", "\0", "\ud83d", "\x1b[2J", "[/x]", "{0} {who.x}", "%s", "'", '"', "\\", "²", "İ", "ß",
    "-1", "0", "1", "7", "20", "999999999", "9" * 40, "999999999d999999999", "1d0", "d20", "2d6+3", "it", "them", "all",
    "me", "myself", "and", "then", "the", "except", "a" * 999, "x " * 600, ",", ";", "@", "5 gold", "30 feet", "back",
    "🐉", "٣",
)  # fmt: skip
ASIDES = ("undo", "undo", "reroll", "reroll", "again", "yes", "no", "dice", "control", "map", "note x", "journal all")
FORMS = (
    "{verb}", "{verb} {noun}", "{verb} {noun}", "{verb} {noun}", "{verb} {noun} {link} {noun}",
    "{verb} {noun} and {noun}", "{manner} {verb} {noun}", "{verb} {junk}", "{verb} {junk} {noun}", "{junk}",
    "{junk} {noun} {junk}", "{verb} all", "{verb} all {link} {noun}", "cast {power}", "cast {power} on {noun}",
    "{member}, use {power} on {noun}", "is {noun} {junk}?", "where is {noun}?", "is there {noun} here?",
    "ask {noun} about {noun}", "put {noun} in {noun}", "give {noun} to {noun}", "{choice} then {choice}",
    "{member}, {choice}", "{manner} {choice}", "{choice} then {verb} {noun}", "{member}, {verb} {noun}",
    "steal {noun}", "{member}, try again {link} {noun}", "take {noun} to {noun}", "{choice}, and {member} {choice}",
)  # fmt: skip


@cache
def verbs():
    """For each verb of the lexicon, its wordings."""
    files = sorted((Path(content.__file__).parent / "lexicon" / "verbs").glob("*.toml"))
    return [entries(text) for file in files for text in content.data(f"lexicon/verbs/{file.stem}").values()]


@cache
def _adventure(name):
    return load(name)


def new_game(seed):
    whim = random.Random(seed)
    level = whim.choice((1, 1, 2, 3, 5, 7, 10))
    if seed % 2:
        scenario = generate(seed, whim.choice((2, 5, 8, 15)), min(level, whim.randint(1, 10)))
    else:
        scenario = _adventure(whim.choice(sorted(shipped())))
    classes = whim.choices(sorted(content.CLASSES), k=whim.randint(0, 6))
    party = [Character(first_class=each, level=level) for each in classes]
    return Session.begin(promises.with_secrets(scenario), seed, whim.choice(AGES), party, strict=True)


class Monkey:
    def __init__(self, session, seed, phrases=()):
        self.session, self.whim, self.phrases, self.typed = session, random.Random(seed), phrases, []
        self.sense = self.whim.choice((0.2, 0.5, 0.8))  # how often it takes an offered choice, and so how far it gets

    def play(self, turns):
        for _ in range(turns):
            self.typed.append(self.line())
            promises.submit(self.session, self.typed[-1])
            if self.session.game.state.ending and self.whim.random() < 0.2:
                return

    def line(self):
        whim, question = self.whim, self.session.question
        if whim.random() < (0.8 if question else self.sense):
            return str(whim.randint(1, 20)) if question and question.kind == "die" else self.choice()
        if self.phrases:
            return self.phrases.pop()
        if whim.random() < 0.1:
            return whim.choice(ASIDES)
        if whim.random() < 0.04:
            return whim.choice(entries(whim.choice(list(content.data("lexicon/commands")["alone"].values()))))
        return re.sub(r"\{(\w+)\}", lambda slot: getattr(self, slot[1])(), whim.choice(FORMS))

    def choice(self):
        choices = self.session.choices() or ["look"]
        onward = [each for each in choices if each.startswith(("go ", "attack ", "travel ", "enter "))]
        return self.whim.choice(onward if onward and self.whim.random() < 0.4 else choices)

    def verb(self):
        wordings = self.whim.choice(verbs())
        wording = self.whim.choice((wordings[0], self.whim.choice(wordings)))
        words = [self.whim.choice(word.strip("[]{}<>").split("|")) for word in wording.split() if word != "$"]
        return " ".join(self.noun() if word == "_" else word for word in words)

    def noun(self):
        game, whim = self.session.game, self.whim
        if whim.random() < 0.1:
            return whim.choice((promises.BAIT, promises.BAIT[1:], "it", whim.choice(sorted(DIRECTIONS))))
        groups = [scope.in_scope(game), scope.things_here(game), scope.creatures_here(game), scope.ways_here(game)]
        name = name_of(whim.choice(whim.choice([each for each in (*groups, scope.known_rooms(game)) if each] or ["x"])))
        return whim.choice((name, name, name.split()[-1]))

    def member(self):
        return name_of(self.whim.choice(self.session.game.party or ["nobody"]))

    def power(self):
        return name_of(self.whim.choice(scope.known_powers(self.session.game) or ["light"]))

    def link(self):
        return self.whim.choice(("with", "on", "in", "to", "at", "from", "under", "for"))

    def manner(self):
        return self.whim.choice(("carefully", "quietly", "quickly"))

    def junk(self):
        return self.whim.choice(JUNK)


def _kind(error):
    if isinstance(error, promises.Broken):
        return error.args[0]
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1000, help="the first game's")
    parser.add_argument("--lines", type=Path, help="type each line of this file once, in place of random words")
    options = parser.parse_args()
    lines = options.lines.read_text(encoding="utf-8-sig").splitlines()[::-1] if options.lines else []
    turns, games, faults = 0, 0, Counter()
    with suppress(KeyboardInterrupt):
        while lines if options.lines else turns < options.turns:
            monkey = Monkey(new_game(seed := options.seed + games), seed, lines)
            try:
                monkey.play(300)
            except Exception as error:
                faults[_kind(error)] += 1
                if faults[_kind(error)] <= 3:
                    trace = traceback.format_exc(-1 if isinstance(error, promises.Broken) else -4)
                    print(f"Seed {seed}, turn {len(monkey.typed)}, after {monkey.typed[-3:]!a}\n{trace}", flush=True)
            turns, games = turns + len(monkey.typed), games + 1
    print(f"{turns:,} turns in {games:,} games. Faults: {dict(faults) or 'none'}")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
