"""Times the whole product, and prints Markdown tables: python -m tests.benchmarks [SECTION...] [--peers PYTHON]"""

import argparse
import os
import tempfile
from pathlib import Path

from solo.cli.main import collect_rarely

from . import rates, subcommands, turns

SECTIONS = {
    "prompt": subcommands.first_prompt,
    "subcommands": subcommands.each_subcommand,
    "turns": turns.each_kind_of_turn,
    "typed": rates.typed_commands,
    "bots": rates.bot_steps,
    "fights": rates.fights,
    "cores": rates.cores,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}; all if none")
    parser.add_argument("--peers", type=Path, help="a Python with textworld, textworld-express and adventure")
    parser.add_argument("--rooms", type=int, nargs="+", default=[20, 200, 2000])
    parser.add_argument("--long", type=int, default=10_000, help="the turns in the long game; 0 leaves it out")
    parser.add_argument("--repeats", type=int, default=5, help="each figure is the median of this many runs")
    parser.add_argument("--cpu", action="store_true", help="time turns by the processor, for a busy machine")
    options = parser.parse_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"there is no section called {unknown[0]}")
    collect_rarely()  # as every subcommand does
    with tempfile.TemporaryDirectory() as scratch:
        options.scratch, os.environ["SOLO_HOME"] = Path(scratch), f"{scratch}/home"
        for name in options.sections or SECTIONS:
            print(f"## {SECTIONS[name].__doc__}\n", flush=True)
            SECTIONS[name](options)
