"""The simulations behind docs/statistics.md.

python -m tools.prove_statistics [REPEATS [PROOF ...]]
"""

import contextlib
import io
import sys

from tests.gate_proofs import the_gate
from tests.proofs import PROOFS, repeated


def main(repeats="1000", *names):
    for proof in (*PROOFS, the_gate):
        if not names or proof.__name__ in names:
            with contextlib.redirect_stderr(io.StringIO()):
                shares = repeated(proof, int(repeats))
            for name, (share, count) in shares.items():
                print(f"| {name} | {share:.1%} | {count:,} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
