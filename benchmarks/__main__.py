"""python -m benchmarks [--repeats N] [--game GAME] [PART ... | --against COMMIT]"""

import argparse
from multiprocessing import get_context

from .against import against
from .audits import audits, planted
from .bots import strength
from .decision import decision
from .duel import duel
from .language import edits, twins
from .learning import best_responses, generations, small_games, training
from .luck import luck
from .peers import peers
from .playing import cores, memory, million, record
from .release import speed, start
from .studies import cluster, race, variants
from .workloads import GAMES

_ALL = (peers, duel, speed, record, decision, luck, million)
_ALL += (twins, edits, cores, memory, start)
_ALL += (strength, generations, best_responses, training, small_games, variants, race, cluster)
_ALL += (planted, audits)
PARTS = {part.__name__: part for part in _ALL}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--game", choices=GAMES, help="leave the other games out of the tables")
    parser.add_argument("--against", metavar="COMMIT", help="compare speed with that commit's")
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no benchmark called {unknown.pop()}")
    for other in GAMES.keys() - {asked.game} if asked.game else ():
        del GAMES[other]
    if asked.against:
        against(asked.against, asked.repeats)
    for name in asked.parts or (() if asked.against else PARTS):
        # A command's peak memory starts from its parent's, which an earlier part would raise.
        part = get_context("fork").Process(target=PARTS[name], args=(asked.repeats,))
        part.start()
        part.join()
        if part.exitcode:
            parser.exit(1)


main()
