"""How long ageing takes. Run it with `python tests/benchmarks/ageing.py`."""

from time import process_time

from solo.growth.ageing import age
from solo.scenario.generating import generate

EVERY_LEVEL = [1, 2, 3, 4, 5, 6] * 6
GAMES = 1000

if __name__ == "__main__":
    small = generate(1, 15, 1, None, 0)
    start = process_time()
    for seed in range(GAMES):
        age(small, seed, 6)
    print(f"| 15 | Age 6, mean of {GAMES:,} seeds | {(process_time() - start) * 1000 / GAMES:.1f} ms |")
    for rooms in (500, 1000, 2000):
        scenario = generate(1, rooms, 1, None, 0)
        start = process_time()
        age(scenario, 1, dice=EVERY_LEVEL)
        print(f"| {rooms:,} | Every category at 6 | {process_time() - start:.2f} s |")
