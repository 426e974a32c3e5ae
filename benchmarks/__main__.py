"""python -m benchmarks [--repeats N] [PART ... | --against COMMIT]"""

import argparse

from .against import against
from .bots import strength, training
from .duel import duel
from .language import edits, twins
from .peers import peers
from .playing import cores, memory, speed, start
from .studies import cluster, race, variants

_ALL = (peers, duel, speed, twins, edits, cores, memory, start)
_ALL += (strength, training, variants, race, cluster)
PARTS = {part.__name__: part for part in _ALL}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--against", metavar="COMMIT", help="compare speed with that commit's")
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no benchmark called {unknown.pop()}")
    if asked.against:
        against(asked.against, asked.repeats)
    for name in asked.parts or (() if asked.against else PARTS):
        PARTS[name](asked.repeats)


main()
