"""What a journey costs the ready-made party, in a region whose writer gave it no tables.

The party sets out with three days of food, tries to get away from whatever comes, and never forages.
Run: python tests/benchmarks/wild_danger.py [RUNS]
"""

import sys
from collections import Counter

from solo.gm import step
from solo.gm.combat import tactics
from solo.model.actions import Action
from solo.model.events import Absent
from solo.rules.world import World
from solo.scenario.reading import loads

JOURNEYS = {
    "18 miles of road": ["road"] * 6,
    "18 miles of rough country": ["plains", "hills", "forest", "moor", "marsh", "hills"],
    "54 miles of rough country": ["plains", "hills", "forest", "moor", "marsh", "hills"] * 3,
}
FIGURES = ("A fight", "A hazard", "Lost", "Hungry or thirsty", "Someone dies")
MOST_ORDERS = 200


def region(ground: list[str]) -> World:
    return World(
        loads(f"""
        title = "Journey"
        start = "home"
        towns.home.hex = [1, 1]
        towns.away.hex = [{len(ground) + 1}, 1]
        region.map = ["farmland {" ".join(ground)}"]
        [rooms.cellar]
        """)
    )


def journey(world: World, seed: int) -> list[bool]:
    game = step.begin(world, seed, Absent(), narrated=False)
    step.step(game, Action("buy", word="restock"))
    onward, fought = Action("travel", world.places["away"]), False
    for _ in range(MOST_ORDERS):
        while fight := game.state.fight:
            fought, fight.actions = True, fight.actions - 1
            tactics.take_action(game, game.state.actors[fight.acting])
            step.settle(game)
        if game.state.ending or game.state.room == "away":
            break
        step.step(game, onward if step.is_possible(game, onward) else Action("wait"))
    seen = {(event["type"], event.get("how")) for event in game.events}
    return [
        fought or bool(game.state.ending),
        ("encounter_check", "hazard") in seen,
        ("travelled", "lost") in seen,
        bool({("meal", "hungry"), ("meal", "thirsty")} & seen),
        any(actor.sheet and actor.life == "dead" for actor in game.state.actors.values()),
    ]


def main(runs: int) -> None:
    print("| Journey | " + " | ".join(FIGURES) + " |")
    print("|---" * (1 + len(FIGURES)) + "|")
    for name, ground in JOURNEYS.items():
        world = region(ground)
        met = Counter(at for seed in range(runs) for at, happened in enumerate(journey(world, seed)) if happened)
        print(f"| {name} | " + " | ".join(f"{met[at] / runs:.0%}" for at in range(len(FIGURES))) + " |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
