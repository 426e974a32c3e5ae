"""python random_play.py PEER GAME [BATCH]: random games for some seconds, as a line of JSON.

It runs in the peers' environment. Only the playing is timed, so start-up and compiling are free.
"""

import json
import random
import sys
import time

SECONDS = 3


def timed(play):
    """`play` gives the games and decisions of one go."""
    play()
    games = decisions = 0
    began = time.perf_counter()
    while (seconds := time.perf_counter() - began) < SECONDS:
        more_games, more_decisions = play()
        games, decisions = games + more_games, decisions + more_decisions
    return {"seconds": seconds, "games": games, "decisions": decisions}


def open_spiel(name):
    """A search of one simulation is one evaluation of the start: that many rollouts, all in C++."""
    import pyspiel

    game, rollouts = pyspiel.load_game(name), 20_000
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2, 1, 1000, False, 1, False)
    length = sum(_decisions_in(game.new_initial_state()) for _ in range(1000)) / 1000

    def play():
        assert bot.mcts_search(game.new_initial_state()).explore_count == 1
        return rollouts, round(rollouts * length)

    return timed(play)


def _decisions_in(state):
    """The C++ loop does not count them, so a sample is played from Python. The die is fair."""
    decisions = 0
    while not state.is_terminal():
        legal = state.legal_actions()
        decisions += len(legal) > 1 and not state.is_chance_node()
        state.apply_action(random.choice(legal))
    return decisions


def pgx(name, batch):
    """A finished game starts again at once, so no step of the batch is wasted."""
    import jax
    import jax.numpy as jnp
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    game, batch = pgx.make(name), int(batch)
    step, steps = jax.vmap(auto_reset(game.step, game.init)), max(50_000 // batch, 20)

    def move(carried, _):
        state, key = carried
        key, choosing, stepping = jax.random.split(key, 3)
        action = act_randomly(choosing, state.legal_action_mask)
        state = step(state, action, jax.random.split(stepping, batch))
        return (state, key), jnp.sum(state.terminated)

    many_moves = jax.jit(lambda carried: jax.lax.scan(move, carried, length=steps))
    key = jax.random.PRNGKey(0)
    carried = jax.vmap(game.init)(jax.random.split(key, batch)), key

    def play():
        nonlocal carried
        carried, ended = many_moves(carried)
        return int(ended.sum()), steps * batch

    return timed(play)


def catanatron(_name):
    from catanatron import Color, Game, RandomPlayer

    class Counting(RandomPlayer):
        decisions = 0

        def decide(self, game, playable_actions):
            self.decisions += len(playable_actions) > 1
            return super().decide(game, playable_actions)

    def play():
        players = [Counting(colour) for colour in Color]
        Game(players).play()
        return 1, sum(player.decisions for player in players)

    return timed(play)


if __name__ == "__main__":
    peer = {one.__name__: one for one in (open_spiel, pgx, catanatron)}[sys.argv[1]]
    print(json.dumps(peer(*sys.argv[2:])))
