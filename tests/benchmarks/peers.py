"""Run by the peers' own Python: prints one peer's steps a second, with random valid commands, once it is warm."""

import random
import sys
from time import perf_counter


def textworld(path, listing=""):
    import textworld

    env = textworld.start(path, request_infos=textworld.EnvInfos(admissible_commands=True))
    scripts = []
    for _ in range(5):
        state, done, script = env.reset(), False, []
        while not done and len(script) < 100:
            script.append(random.choice(state.admissible_commands))
            state, _, done = env.step(script[-1])
        scripts.append(script)
    if not listing:
        env = textworld.start(path)  # it runs faster when it is not asked what is admissible

    def play():
        env.reset()
        return len([env.step(line) for line in random.choice(scripts)])

    return play, 0.5


def textworld_express():
    from textworld_express import TextWorldExpressEnv

    env = TextWorldExpressEnv(envStepLimit=100)
    env.load(gameName="coin", gameParams="")

    def play():
        (_, info), done, steps = env.reset(seed=random.randrange(1000), gameFold="train"), False, 0
        while not done and steps < 100:
            _, _, done, info = env.step(random.choice(info["validActions"]))
            steps += 1
        return steps

    return play, 10  # its JVM takes several seconds to reach full speed


def adventure():
    from adventure import load_advent_dat
    from adventure.game import Game

    lines = [[word] for word in ("n", "s", "e", "w", "u", "d", "enter", "look", "inventory", "no")]
    lines += [["get", "lamp"], ["get", "keys"], ["drop", "keys"]]
    ready = []
    for seed in range(100):  # loading its data file is no part of a step
        load_advent_dat(game := Game(seed))
        game.start()
        game.do_command(["no"])
        ready.append(game)

    def play():
        game = random.choice(ready)
        return len([game.do_command(random.choice(lines)) for _ in range(100) if not game.is_finished])

    return play, 0.2


def rate(play, seconds):
    began, steps = perf_counter(), 0
    while perf_counter() - began < seconds:
        steps += play()
    return steps / (perf_counter() - began)


if __name__ == "__main__":
    random.seed(1)
    play, warming = globals()[sys.argv[1]](*sys.argv[2:])
    rate(play, warming)
    print(rate(play, 1.5))
