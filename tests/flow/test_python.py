"""Everyday Python gives what Python itself gives, in both back ends."""

import textwrap

import pytest

import simkit
from simkit.schema.errors import BadInput

from .support import Compiled, body, source_of, written

IMPORTS = "from collections import Counter, defaultdict\n"
HELPERS = """
PRICES = {1: 10, 2: 20}

def evens_or_all(limit):
    evens = [n for n in range(1, limit) if n % 2 == 0]
    return evens or list(range(limit))

def first_pair(limit) -> tuple[int, int] | None:
    for n in range(limit):
        if n > 2:
            return n, n * n
    return None

def rows(count):
    for n in range(count):
        row = [n] * (n % 4)
        yield row
"""
SNIPPETS = [
    "it = sum(evens_or_all(7)) * 100 + len(evens_or_all(2))",
    "a = [1, 2]\nb = a if len(a) > 1 else [3]\nit = b[1] + a[0]",
    "a = []\nfor row in rows(7):\n    if len(row) > len(a):\n        a = row\nit = sum(a)",
    "it = max(map(len, rows(6))) + sum(sum(row) for row in rows(6))",
    "pair = first_pair(5)\nit = (pair[1] if pair else 0) + 100 * (first_pair(2) is None)",
    "match first_pair(4):\n    case (x, y):\n        it = x + y\n    case _:\n        it = 1",
    "x, y = max(((n % 3, n) for n in range(8)), default=None)\nit = 10 * x + y",
    "low, *others, top = sorted([5, 1, 4, 2])\nit = 100 * low + 10 * sum(others) + top",
    "d = {n % 3: n for n in range(8)}\nit = 100 * d[1] + 10 * len(d) + max(d, key=d.get)",
    "d = {}\nfor n in (4, 2, 4):\n    d[n] = d.get(n, 0) + n\nit = d[4] + (3 in d) + next(iter(d))",
    "d = {7: 1, 3: 2}\nd[3] += 5\nit = sum(key * value for key, value in d.items())",
    "c = Counter(n % 3 for n in range(8))\nit = 10 * c[0] + c[9] + c.most_common(1)[0][1]",
    "c = defaultdict(int)\nc[5] += 2\nc[1] += 1\nc[5] += 2\nit = max(c.values())",
    "a = [(1, 2), (3, 4)][1:]\nb = [5, 6][:1]\nit = a[0][1] + b[0]",
    "s = set()\nfor n in (1, 2, 1, 3):\n    s.add(n)\ns.discard(2)\nit = sum(s)",
    "it = sum(PRICES.get(n, 3) + (PRICES.get(n) is None) for n in range(4))",
]


def test_snippets(tmp_path):
    functions = "".join(
        f"def snippet_{n}():\n{textwrap.indent(text, '    ')}\n    return it\n\n"
        for n, text in enumerate(SNIPPETS)
    )
    exec(IMPORTS + HELPERS + functions, names := {})
    expected = [names[f"snippet_{n}"]() for n in range(len(SNIPPETS))]
    calls = [f"game.found.append(snippet_{n}())" for n in range(len(SNIPPETS))]
    rules = IMPORTS + HELPERS + functions + body(*calls)
    game = written(tmp_path, source_of(rules, game="found: list[int]"))
    position, compiled = simkit.Position(game, 2), Compiled(game, 2)
    position.resolve_chance()
    compiled.start(0)
    assert position.table.found == compiled.state.table.found.items[: len(SNIPPETS)] == expected


@pytest.mark.parametrize(
    "change", ["b.append(3)", "a[0] = 5", "grow(b)", "for _ in range(2):\n    a.sort()\n    c = a"]
)
def test_a_list_with_two_names_cannot_change(tmp_path, change):
    start = "a = [2, 1]" + "\nb = a" * ("c = a" not in change)
    rules = "def grow(items):\n    items.append(1)\n\n" + body(start, change)
    with pytest.raises(BadInput, match="two names"):
        simkit.Position(written(tmp_path, source_of(rules)), 2)


def test_classes_in_two_files_can_name_each_other(tmp_path):
    play = body("game.stall.keeper = game.players[1]", "game.stall.keeper.coins = 4")
    source = source_of(play, game="stall: Stall", before="from .stall import Stall")
    game = written(tmp_path, source)
    (game / "stall.py").write_text(
        "from typing import TYPE_CHECKING\nimport simkit.flow as f\n"
        "if TYPE_CHECKING:\n    from . import Player\n"
        "class Stall(f.Part):\n    keeper: 'Player | None'\n",
        encoding="utf-8",
    )
    position = simkit.Position(game, 2)
    position.resolve_chance()
    assert position.table.players[1].coins == 4
