"""What the sections share: tables, repeats and the peers."""

import subprocess
from pathlib import Path
from statistics import median


def table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def interleaved(measures, repeats):
    """The median of each measure. They take turns, so that a busy moment slows all of them alike."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(repeats)]
    return {name: median(each[name] for each in rounds) for name in measures}


def has_peer(options, module):
    found = f"import importlib.util as u; raise SystemExit(not u.find_spec({module!r}))"
    if options.peers and options.peers.is_file() and not subprocess.run([options.peers, "-c", found]).returncode:
        return True
    print(f"Skipped {module}: give --peers a Python that has it installed.\n")
    return False


def peer_rate(options, name, *arguments):
    command = [options.peers, Path(__file__).with_name("peers.py"), name, *arguments]
    return float(subprocess.run(command, stdout=subprocess.PIPE, check=True, text=True).stdout.split()[-1])


def textworld_game(options):
    path = options.scratch / "textworld" / "game.z8"
    if not path.exists():
        sizes = ["--world-size", "5", "--nb-objects", "10", "--quest-length", "5", "--seed", "1"]
        command = [options.peers.with_name("tw-make"), "custom", *sizes, "--output", path]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return path
