"""How often a party of three wins three hard fights in a row, with each class in turn as its third member.

Everyone fights as a companion would, on the real engine.
Run: python tests/benchmarks/class_balance.py [RUNS [CLASS...]]
"""

import sys

from solo import content
from solo.gm import step
from solo.gm.combat import tactics
from solo.model.actions import Action
from solo.model.beings import Character, Creature
from solo.model.events import Absent
from solo.model.places import Exit, Room
from solo.model.scenario import Scenario
from solo.rules.world import World

GAUNTLETS = {
    1: (("goblin", 4), ("skeleton", 3), ("orc", 2)),
    3: (("orc", 5), ("ghoul", 4), ("ogre", 3)),
    5: (("bugbear", 8), ("wight", 5), ("troll", 2)),
    7: (("ogre", 8), ("mummy", 5), ("troll", 5)),
    10: (("owlbear", 11), ("wraith", 7), ("young-dragon", 3)),
}


def gauntlet(level: int) -> World:
    foes = GAUNTLETS[level]
    rooms = {f"room-{at}": Room(id=f"room-{at}", light="bright") for at in range(len(foes) + 1)}
    creatures = {}
    for at, (kind, count) in enumerate(foes, 1):
        rooms[f"room-{at - 1}"] = Room(id=f"room-{at - 1}", light="bright", exits={"north": Exit(to=f"room-{at}")})
        creatures[kind] = Creature(id=kind, kind=kind, count=str(count), place=f"room-{at}", attitude="hostile")
    return World(Scenario(rooms=rooms, creatures=creatures, pool=False))


def wins(world: World, level: int, first_class: str, seed: int) -> bool:
    party = [Character(first_class=id, level=level) for id in ("warrior", "rogue", first_class)]
    game = step.begin(world, seed, Absent(), party, narrated=False)
    for _ in GAUNTLETS[level]:
        step.step(game, Action("go", text="north"))
        while fight := game.state.fight:
            fight.actions -= 1
            tactics.take_action(game, game.state.actors[fight.acting])
            step.settle(game)
        if game.state.ending:
            return False
    return True


def main(runs: int, classes: list[str]) -> None:
    worlds = {level: gauntlet(level) for level in GAUNTLETS}
    print("| Class | " + " | ".join(f"Level {level}" for level in worlds) + " |")
    print("|---" * (1 + len(worlds)) + "|")
    for id in classes or content.CLASSES:
        rates = (sum(wins(world, level, id, seed) for seed in range(runs)) / runs for level, world in worlds.items())
        print(f"| {id} | " + " | ".join(f"{rate:.0%}" for rate in rates) + " |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400, sys.argv[2:])
