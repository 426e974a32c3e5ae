"""Holds both back ends to the written source, on many random programs.

python -m tools.fuzz_language [PROGRAMS [FIRST_SEED]]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from simkit.schema.errors import BadInput
from tests.flow.random_programs import random_game
from tests.flow.support import written
from tests.flow.test_as_written import play_all_three

_GAMES = 12
_A_STATED_LIMIT = "A list cannot be kept during a call"


def main(programs="100", first="100"):
    seen = Counter()
    for seed in range(int(first), int(first) + int(programs)):
        with tempfile.TemporaryDirectory() as folder:
            try:
                finished = play_all_three(
                    written(Path(folder), random_game(Random(seed))), 2, _GAMES
                )
                seen.update(programs=1, finished=finished, failed_alike=_GAMES - finished)
            except Exception as error:
                is_limit = isinstance(error, BadInput) and _A_STATED_LIMIT in str(error)
                seen["refused" if is_limit else "wrong"] += 1
                if not is_limit:
                    print(f"Seed {seed}: {error!r:.400}", flush=True)
    print(dict(seen))
    sys.exit(seen["wrong"] > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
