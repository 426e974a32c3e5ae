"""`search` against OpenSpiel's MCTS at Connect Four."""

import json
import subprocess
from statistics import mean

from simkit.analysis.estimate import Estimate, Kind, Sums
from simkit.bots.catalog import bot_catalog
from simkit.data.rules import build_setting
from simkit.engine.compiling import machine_code
from simkit.engine.match import OUTSIDER, Match
from simkit.engine.stepping import SteppedGame
from simkit.kernel import unpack
from simkit.registry.games import load_game

from .measure import measure, pinned, warm_up
from .peers import PROGRAMS, peer_python
from .tables import heading, row, share

BOT = "search"
DEALS = 200
HANDICAPS = (1, 100, 1000)
"""MCTS gets this many times our time."""
FEWEST_SIMULATIONS = 2
"""Its first only values the position, and tries no move."""


def duel(_repeats):
    warm_up(["connect-four"])
    run = measure(f"run connect-four --bots {BOT} --games 100000 --record summary --no-report")
    ours = 1 / run.decision_rate
    heading("MCTS's time", "Its simulations", "Its µs a move", f"`{BOT}`'s", f"`{BOT}` wins")
    command, pipes = [peer_python(), PROGRAMS / "mcts.py"], subprocess.PIPE
    with pinned(1), subprocess.Popen(command, stdin=pipes, stdout=pipes, text=True) as peer:
        simulation = _contest(peer, 100, range(20))[1] / 100
        for handicap in HANDICAPS:
            simulations = max(round(handicap * ours / simulation), FEWEST_SIMULATIONS)
            won, theirs = _contest(peer, simulations, range(DEALS))
            row(
                "equal" if handicap == 1 else f"{handicap:,} times ours",
                *(f"{one:,.0f}" for one in (simulations, 1e6 * theirs, 1e6 * ours)),
                share(won.value, *won.interval()),
            )


def _contest(peer, simulations, deals):
    """Our win share, with each deal played from both seats, and the peer's seconds a move."""
    loaded, seconds = load_game("connect-four"), []
    bots = [bot_catalog(loaded, loaded.dataset).define(BOT), OUTSIDER]
    match = Match(
        build_setting(loaded.game, loaded.dataset, 2), machine_code(loaded.package), bots, 0
    )

    def half_wins(seat, deal):
        game, columns = SteppedGame(match, 2 * deal + seat), []
        while True:
            columns += [unpack(step.action)[1] for step in game.steps()]
            if not game.slot.playing:
                ranking = game.outcome.ranking
                return 2 * (ranking.ranks[seat] == 1) // ranking.winners
            print(json.dumps([simulations, columns]), file=peer.stdin, flush=True)
            column, took = json.loads(peer.stdout.readline())
            seconds.append(took)
            legal = game.slot.moves.actions[: game.slot.moves.count]
            game.slot.action = next(one for one in legal if unpack(one)[1] == column)

    totals = [(half_wins(0, deal) + half_wins(1, deal), 2) for deal in deals]
    return Estimate(Sums.of(totals), Kind.SHARE, 2), mean(seconds)
