"""OpenSpiel's C++ MCTS at Connect Four. It runs in the peers' environment.

Each line in is [simulations, columns played]. Each line out is [its column, the seconds it took].
"""

import json
import sys
import time

import pyspiel

GAME = pyspiel.load_game("connect_four")

for seed, line in enumerate(sys.stdin):
    simulations, columns = json.loads(line)
    state = GAME.new_initial_state()
    for column in columns:
        state.apply_action(column)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(GAME, evaluator, 2**0.5, simulations, 1000, True, seed, False)
    began = time.perf_counter()
    column = bot.step(state)
    print(json.dumps([column, time.perf_counter() - began]), flush=True)
