"""Random games that use as much of Python as the language takes, with choices and dice anywhere."""

from textwrap import indent

from .support import source_of

_MOVES = """
class Raise(f.Move, words="raise {} with {}"):
    amount: int
    card: Card


class Fold(f.Move, words="fold"):
    pass


def moves(game: Game, most: int) -> Iterator[Raise | Fold]:
    for card in game.cards:
        if card.cost <= most:
            yield Raise(most % 7, card)
        yield Fold()


def evens(high: int) -> Iterator[int]:
    for number in range(high % 6):
        if number == 3:
            continue
        yield 2 * number


def bump(game: Game, by: int) -> int:
    game.pot = (game.pot + by) % 50
    return game.pot
"""
_NUMBERS = (
    "({n} + {n})",
    "({n} - {n})",
    "({n} * {n} % 101)",
    "({n} // ({n} % 5 - 2 or 3))",
    "({n} % ({n} % 7 - 3 or -2))",
    "({n} & {n} | {n} ^ 5)",
    "({n} >> {n} % 3 << 1)",
    "(-{n})",
    "abs({n})",
    "min({n}, {n})",
    "max({n}, {n}, {n})",
    "({n} if {t} else {n})",
    "({n} or {n})",
    "({n} and {n})",
    "int({t})",
    "divmod({n}, 4)[{n} % 2]",
    "({n}, {n}, 7)[{n} % 3 - 1]",
    "{c}.cost",
    "{p}.coins",
    "len({p}.table)",
    "{p}.table.count({c})",
    "game.marks[{c}]",
    "sum(x * 2 for x in {i})",
    "sum(1 for x in {i} for y in range(x % 3) if x > y)",
    "max({i}, default=-1)",
    "min({i}, key=lambda x: (x - a) % 5, default=4)",
    "next((x for x in {i} if x > b), 9)",
    "len({l})",
    "({l} + [1])[-1]",
    "sum(place * x for place, x in enumerate({l}))",
    "sum(x - y for x, y in zip({l}, {l}))",
    "({n} % 3) ** ({n} % 4)",
)
_ACTING_NUMBERS = (
    "f.roll({n} % 5 + 2)",
    'f.choose({p}, "say {{}}", range(a % 3 + 1))',
    'f.choose({p}, "say {{}}", (x % 4 for x in (a, b, 2, a)))',
    '(f.may_choose({p}, "bid {{}}", range(4), lambda x: x != b % 4) or 0)',
    "bump(game, {n})",
    "sum(f.roll(3) + x for x in range({n} % 3))",
    "max(range(3), key=lambda x: f.roll(4))",
    "{call}",
    "{call}",
)
_TESTS = (
    "{n} < {n}",
    "{n} <= {n} < {n}",
    "{n} == {n} % 3",
    "not {n}",
    "({t} and {t})",
    "({t} or {t})",
    "{n} % 4 in (1, 3)",
    "{n} not in {l}",
    "any(x > a for x in {i})",
    "all(x != b for x in {i})",
    "{c} in {p}.table",
    "{c}.suit == Suit.SUN",
    '{c}.id != "bee"',
    "{p} is player",
    "({n}, {n}) < ({n}, {n})",
    "best is None",
)
_ITERABLES = ("range({n} % 4)", "range(5, {n} % 3, -2)", "evens({n})", "{l}", "({n}, {n})")
_LISTS = (
    "game.queue[:3]",
    "[{n}, {n}]",
    "[x + 1 for x in {i} if x != 2]",
    "sorted({i}, key=lambda x: x % 3, reverse=True)",
    "list(reversed([a, b]))",
    "[card.cost for card in {p}.table][1:4]",
)
_STATEMENTS = (
    "a = {n} % 97",
    "b = {n} % 89 - 40",
    "a, b = b, {n} % 31",
    "a += {n} % 5",
    "{p}.coins = {n} % 23",
    "game.pot += {n} % 3",
    "game.marks[{c}] += {n} % 3",
    "best = {c}",
    "best = None",
    "if best:\n    a = best.cost",
    "player = {p}",
    "game.queue.append({n} % 9)\ndel_old(game)",
    'f.score({p}, "Points", {n} % 4)',
    "f.add({c}, {p}.table)",
    "f.draw(game.pile, {p}.table, {n} % 3, refill=game.discard)",
    'if card := f.may_choose(player, "drop {{}}", player.table):\n'
    "    f.move(card, player.table, game.discard)",
    "if {t}:\n{block}",
    "if {t}:\n{block}\nelse:\n{block}",
    "if {t} and (found := {n}) > 2:\n    b = found % 11\nelse:\n{block}",
    "for step in {i}:\n    a = (a + step) % 97\n{loop}",
    "for step in {i}:\n{loop}\nelse:\n{block}",
    "for player in game.players:\n{loop}",
    "left{depth} = {n} % 4\nwhile left{depth} > 0:\n    left{depth} -= 1\n{loop}",
    'match f.choose({p}, "{{}}", moves(game, b)):\n'
    "    case Raise(amount, card) if amount != 2:\n        a = amount + card.cost\n"
    "    case Raise():\n    {inner}\n    case Fold():\n        b = 0",
    'match f.choose({p}, "face {{}}", Suit), {n} % 2:\n'
    "    case Suit.SUN | Suit.STAR, 0:\n    {inner}\n    case _, odd:\n        a += odd",
    "if {t}:\n    return {result}",
)
_FUNCTIONS = 4


class _Writer:
    def __init__(self, random):
        self._random, self.function, self._depth = random, 0, 0

    def __getitem__(self, part):
        self._depth += 1
        try:
            return self._part(part)
        finally:
            self._depth -= 1

    def _any(self, forms):
        return self._random.choice(forms).format_map(self)

    def _part(self, part):
        pick, is_deep = self._random.choice, self._random.random() < self._depth / 6
        if part == "n":
            if is_deep:
                return pick(("a", "b", "game.pot", "game.prize", "player.coins", "1", "2", "7"))
            return self._any(_ACTING_NUMBERS if self._random.random() < 0.3 else _NUMBERS)
        if part in ("block", "loop", "inner"):
            forms = _STATEMENTS[:16] if self._depth > 2 else _STATEMENTS
            lines = [self._any(forms) for _ in range(pick((1, 2)))]
            if part == "loop":
                lines.insert(1, self._any(("if {t}:\n    break", "if {t}:\n    continue", "pass")))
            text = indent("\n".join(lines), "    " * (1 + (part == "inner")))
            return text[4:] if part == "inner" else text
        return self._other(part, is_deep)

    def _other(self, part, is_deep):
        forms = {
            "t": ("a > b",) if is_deep else _TESTS,
            "i": _ITERABLES,
            "l": _LISTS[:2] if is_deep else _LISTS,
            "c": ("game.cards[{n} % 4]", 'game.cards["cat"]', "(best or game.cards[0])"),
            "p": ("player", "player", "player.left", "game.players[{n} % 2 - 1]"),
            "result": ("{n} % 50, player",),
            "depth": (str(self._depth),),
            "call": (
                *(f"step{n}(game, {{p}}, {{n}} % 20, fuel)[0]" for n in range(self.function)),
                f"(step{self.function}(game, player, b, fuel - 1)[0] if fuel else 1)",
            ),
        }
        return self._any(forms[part])


def random_game(random):
    writer, parts = _Writer(random), [_MOVES]
    parts.append(
        "def del_old(game: Game) -> None:\n    if game.queue[5:]:\n        game.queue.pop(0)"
    )
    for writer.function in range(_FUNCTIONS):
        lines = ["b, best = a + 1, None", *(writer._any(_STATEMENTS) for _ in range(3))]
        parts.append(
            f"def step{writer.function}(game: Game, player: Player, a: int, fuel: int)"
            " -> tuple[int, Player]:\n"
            + indent("\n".join([*lines, "return a - b, player"]), "    ")
        )
    parts.append(
        "def play(game: Game) -> None:\n"
        "    for card in game.cards:\n        f.add(card, game.pile, 2)\n"
        f"    for function in range({_FUNCTIONS}):\n"
        + "".join(
            f"        if function == {n}:\n"
            f"            points, who = step{n}(game, game.players[0], f.roll(9), {int(n < 3)})\n"
            '            f.score(who, "Result", points)\n'
            for n in range(_FUNCTIONS)
        )
    )
    return source_of("\n\n\n".join(parts), game="marks: dict[Card, int]; queue: list[int]")
