"""A turn as a player meets it: read, resolved, saved and drawn, with the status bar and a press of Tab."""

import io
import random
from collections import defaultdict
from contextlib import closing, redirect_stdout
from statistics import median, quantiles
from time import perf_counter, process_time

from msgspec import structs

from solo.cli.completion import completions
from solo.cli.playing import settled_memory
from solo.cli.rehearsal import rehearsal
from solo.cli.screen import Screen
from solo.cli.status_bar import status_items
from solo.gm import scope
from solo.play.session import Session
from solo.playtest.trials import party_for
from solo.scenario.generating import generate

from .measuring import table
from .subcommands import metered

TIMED = 1500
_ASIDES = {
    "look": "look",
    "question": "is there anything odd about the ceiling?",
    "unclear": "frobnicate the wotsit",
    "inventory": "inventory",
    "map": "map",
    "journal": "journal",
    "undo": "undo",
}
KINDS = ("move", "task", "fight", *_ASIDES, "all", "of which saving")


class Explorer:
    """Roams a lit dungeon that has no goal, with a party that is kept alive, so that the game can go on for ever."""

    def __init__(self, rooms, path):
        scenario = generate(1, rooms)
        lit = {id: structs.replace(room, light="bright") for id, room in scenario.rooms.items()}
        scenario = structs.replace(scenario, rooms=lit, goals={})
        self.session = Session.begin(scenario, 1, 6, party_for(scenario, level=3), path, strict=True)
        self.whim, self.tried = random.Random(1), defaultdict(int)

    def line(self):
        game, whim = self.session.game, self.whim
        for member in game.standing():
            if member.hp < member.stats.max_hp:
                member.hp = member.stats.max_hp
                self.session.checkpoint()
        if game.state.ending or game.mode not in ("dark", "combat"):
            return "undo", "undo"
        if whim.random() < 0.25:
            return whim.choice(list(_ASIDES.items()))
        choices = [each for each in self.session.choices() if not each.startswith(("leave", "flee"))] or ["look"]
        if game.state.fight:
            return "fight", whim.choice([each for each in choices if each.startswith("attack")] or choices)
        ways = scope.ways_here(game)
        if not ways or self.session.question or whim.random() < 0.4:
            return "task", whim.choice(choices)
        way = min(ways, key=lambda way: (self.tried[way.room, way.to], way.to in game.state.visited))
        self.tried[way.room, way.to] += 1
        return "move", f"go {way.direction}"

    def roam(self, turns):
        for _ in range(turns):
            self.session.submit(self.line()[1])

    def timed(self, turns, clock=perf_counter):
        session, times = self.session, defaultdict(list)
        write = session.save.write

        def timed_write(*arguments):
            began = clock()
            write(*arguments)
            times["of which saving"].append(clock() - began)

        session.save.write = timed_write
        with redirect_stdout(io.StringIO()), settled_memory():
            screen = Screen()
            session.table.window = screen.window
            list(rehearsal(session, screen.rows))  # as at a terminal's first prompt
            for _ in range(turns):
                kind, line = self.line()
                began = clock()
                screen.show(session.submit(line))
                status_items(session.game)
                list(completions(session, "take "))
                times[kind].append(clock() - began)
                times["all"].append(times[kind][-1])
        return times


def _cell(times):
    if len(times) < 2:
        return ""
    return f"{1000 * median(times):.1f} / {1000 * quantiles(times, n=100, method='inclusive')[-1]:.1f}"


def each_kind_of_turn(options):
    """Turns: median / 99th percentile, in milliseconds"""
    games = {f"{rooms:,} rooms": (rooms, 50) for rooms in options.rooms}
    if options.long:
        games[f"{max(options.rooms):,} rooms, after {options.long:,} turns"] = max(options.rooms), options.long
    columns = []
    for number, (rooms, before) in enumerate(games.values()):
        explorer = Explorer(rooms, path := options.scratch / f"turns-{number}.solo")
        with closing(explorer.session) as session:
            explorer.roam(before)
            times = explorer.timed(TIMED, process_time if options.cpu else perf_counter)
        seconds, megabytes = metered("resume", path)
        facts = [f"{len(session.game.state.visited):,}", f"{path.stat().st_size / 1e6:.1f} MB"]
        columns.append([*(_cell(times[kind]) for kind in KINDS), *facts, f"{seconds:.2f} s, {megabytes:.0f} MB"])
    table(["", *games], zip([*KINDS, "rooms visited", "the save", "`resume`"], *columns, strict=True))
