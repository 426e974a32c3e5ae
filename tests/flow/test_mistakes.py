"""Planted mistakes. Each must be named by its own line, which is marked `# here`, with its cure."""

import re

import pytest

import simkit
from simkit.schema.errors import BadInput, WorkFailed

from .support import DATA, body, source_of, written

START = "me, you = game.players\nant = game.cards['ant']"
MOVES = """
class Bid(f.Move, words="bid {}"):
    amount: int

class Fold(f.Move):
    pass
"""


def in_play(text, before="", **fields):
    return source_of(f"{before}\n\n{body(START, text)}", **fields)


def declared(**fields):
    return source_of(body("pass"), **fields)


PYTHON = [
    ("me.coin += 1  # here", "has no coin", "Did you mean coins?"),
    ("game.prise  + 1 > 2 and f.roll()  # here", "The game has no prise", "Did you mean prize?"),
    ("me.coins = prize  # here", "prize is not defined", "write game.prize"),
    ("me.coins = roll(6)  # here", "roll is not defined", "Import it from simkit.flow"),
    ("me.coins = game.prize / 2  # here", "gives a fraction", "divide with //"),
    ("me.coins = game.prize * 1.5  # here", "1.5 is a fraction", "divide with //"),
    ("me.coins = random.randint(1, 6)  # here", "Python's random numbers", "Use roll"),
    ("me.coins = round(game.prize)  # here", "no round", "Use //"),
    ("me.coins == 3  # here", "does nothing with the answer", "write one ="),
    ("me.coins + 1  # here", "does nothing", "write +="),
    ("f.roll  # here", "does nothing", "with brackets"),
    ("me.coins = ant  # here", "must be a number, and this is a Card", "Give it a number"),
    ("me.coins = None  # here", "this is None", "int | None"),
    ("me.coins = me.hand + 1  # here", "me.hand is a Hand of cards", "len(...)"),
    ("you = me + 1  # here", "me is a Player", ".left for the next player"),
    ("me.coins = ant == 'ant'  # here", "cannot be compared", 'card.id == "gold"'),
    ("me.coins = ant.suit == 'sun'  # here", "A Suit cannot be compared", "Suit.SUN"),
    ("me.coins = ant.suit == Suit.SOON  # here", "has no SOON", "Did you mean MOON?"),
    ("if ant.suit:  # here\n    pass", "counts as false", "is not None"),
    ("me = max(game.players)  # here", "neither more nor less", "key="),
    ("if (c for c in game.cards if c.cost):  # here\n    pass", "always true", "any(...)"),
    ("me.coins = len(c for c in game.cards)  # here", "no len", "sum(1 for"),
    ("for _ in game.prize:  # here\n    pass", "cannot go through a number", "range(...)"),
    ("if me.coins:\n    gain = 2\nyou.coins = gain  # here", "may have no value", "Give it one"),
    (
        "x = ant\nif me.coins:\n    x = me\nf.add(x, me.table)  # here",
        "on one path",
        "name for each",
    ),
    ("x = ant if me.coins else 3  # here", "a Card in one case", "same kind"),
    ("a, b, c = me.coins, 2  # here", "3 names", "a name for each"),
    ("votes = {me: 0}\nvotes[me] = ant  # here", "cannot hold", "a list for each"),
    ("try:  # here\n    pass\nfinally:\n    pass", "try or with", "Test with if"),
    ("global best  # here", "cannot change a global", "field of the game"),
    ("a = [1]\nb = a, 2  # here", "second name for a list", "list(...)"),
    ("a = [1]\na.append(ant)  # here", "cannot hold a Card as well", "a list for each"),
    ("a = [me.hand]  # here", "cannot hold a Hand", "It can hold numbers"),
    ("game.prize = 2  # here", "comes from the data", "without Given"),
    ("ant.cost -= 1  # here", "comes from the data", "Changing[int]"),
    ("me.hand = you.hand  # here", "cannot be replaced", "move"),
    ("me.hand.append(ant)  # here", "has no append", "add, move, move_all"),
    ("ant = game.cards.ant  # here", "has no ant", 'game.cards["ant"]'),
    ("ant = Card()  # here", "cannot make a new Card", "Declare a field"),
    ("for n in range(0, 9, game.prize):  # here\n    pass", "step of a range", "while"),
]
LANGUAGE = [
    ("f.move(me.hand, me.table)  # here", "does not fit move", "cards, source, to"),
    ("f.draw(me.deck, 2)  # here", "needs a Pile as its to", "order of the arguments"),
    ("f.score(me, 3, 'Gold')  # here", "needs a fixed text as its source", "order"),
    ("f.add('ant', me.deck)  # here", "needs a Card", 'game.cards["its_id"]'),
    ("f.choose(me, game.cards, 'buy {}')  # here", "a fixed text as its words", "order"),
    ("f.choose(me, 'buy', game.cards)  # here", "needs 1 {}", '"buy {}"'),
    ("f.choose(me, f'buy {ant}', game.cards)  # here", "made in play", "with {} for the option"),
    ("f.choose(me, 'buy {}', (ant, 3))  # here", "cannot be a number and a Card", "Move classes"),
    ("f.choose(me, 'buy {}', (ant, None))  # here", "cannot be None", "may_choose"),
    ("f.choose(me, 'use {}', (me.hand, me.deck))  # here", "cannot be a Hand", "Offer numbers"),
    ("f.choose(me, 'say {}', range(f.roll()))  # here", "can only look", "a line of its own"),
    ("x = f.choose(me, '{}', ('go', 'stop')) == 'og'  # here", 'never be "og"', "go, stop"),
    ("ant = me.table[0]  # here", "has no order", "Ordered()"),
    ("f.add(ant, me.table, at=f.End.TOP)  # here", "no top or bottom", "Ordered()"),
    ("f.peek(me, you.table)  # here", "no secret to peek at", "Name a Hand"),
    ("f.choose_secretly(me, 'lay {}', me.hand, to=me.table)  # here", "everyone sees", "a Deck"),
]
LEAKS = [
    ("if ant in you.hand:\n    f.may(you, 'block')  # here", "whether play stops", "may_choose"),
    ("me.coins = sum(c.cost for c in me.hand)  # here", "changes what everyone sees", "reveal"),
    ("for c in me.hand:\n    f.score(me, 'Cards', c.cost)  # here", "everyone sees", "reveal"),
    (
        "n = me.hand.count(ant)\nf.roll()  # here\nf.count(me, 'Ants', n)",
        "kept in a variable",
        "reveal",
    ),
    ("f.choose(me, 'take {}', you.hand)  # here", "may not know it", "peek"),
    ("f.choose(me, 'take {}', me.deck)  # here", "may not know it", "peek"),
    (
        "f.choose(me, 'bid {}', range(3), lambda n: n > you.hand.count(ant))  # here",
        "may not know",
        "peek",
    ),
    (
        "ok = [c for c in me.hand if c.cost]  # here\nf.choose(me, 'play {}', ok)",
        "kept in",
        "options",
    ),
    ("if ant in me.hand:\n    return\nme.coins = 1  # here", "everyone sees", "reveal"),
    ("f.say('{} ants', me.hand.count(ant))  # here", "told in a replay", "reveal"),
    (
        "f.peek(me, you.hand)\nf.draw(you.deck, you.hand)\nf.choose(me, 'a {}', you.hand)  # here",
        "may not know",
        "peek",
    ),
    (
        "f.reveal(me.hand)\nme = you\nme.coins = me.hand.count(ant)  # here",
        "everyone sees",
        "reveal",
    ),
]
FIELDS = [
    ("game", "luck: float  # here", "play has no float", "Use an int"),
    ("player", "title: str  # here", "play has no str", "Words"),
    ("player", "bag: f.Pile  # here", "does not say what it holds", "Pile[Card]"),
    ("game", "spare: f.Hand[Card]  # here", "a Hand is a player's", "Use a Deck"),
    ("game", "queue: list[int] = []  # here", "cannot be given a list", "It starts empty"),
    ("game", "seen: set[Card]  # here", "cannot hold such a thing", "A field holds"),
    ("game", "prices: dict[int, int]  # here", "cannot have such keys", "use a list"),
    ("game", "spares: f.Rows[Card]  # here", "both have rows of Card", "a class of its own"),
    ("player", "luck: f.Trait[int]  # here", "no row or word", "A Trait is"),
    ("player", "rank: f.Trait[Suit]  # here", "cannot be called rank", "Rename it"),
]
FUNCTIONS = [
    (
        "def pay(p: Player, c: Card) -> None:\n    pass",
        "pay(ant, me)  # here",
        "pay needs a Player",
        "order",
    ),
    (
        "def worth(c: Card) -> int:  # here\n    n = c.cost",
        "me.coins = worth(ant)",
        "never does",
        "a return",
    ),
    (
        "def worth(c: Card) -> int:\n    return c  # here",
        "me.coins = worth(ant)",
        "must be a number",
        "Give it",
    ),
    (
        "def deep(n):  # here\n    return n and deep(n - 1)",
        "me.coins = deep(3)",
        "call itself",
        "-> int",
    ),
    (
        "def rich(p: Player) -> bool:\n    return p.coins > 2",
        "if rich:  # here\n    pass",
        "always true",
        "brackets",
    ),
    (
        "def all_of(g: Game):\n    yield 1",
        "all_of(game)  # here",
        "nothing goes through it",
        "for loop",
    ),
    (
        "def down(n: int):\n    yield from down(n - 1)  # here",
        "game.pot = sum(down(3))",
        "cannot call itself",
        "a loop",
    ),
    (
        "@k.rule\ndef worth(p) -> int:\n    return 1",
        "me.coins = worth(me.hand)  # here",
        "is a @rule",
        "take @rule away",
    ),
    (
        MOVES,
        "match f.choose(me, '{}', [Bid(1)]):\n    case Fold():  # here\n        pass",
        "never a Fold",
        "Offer such",
    ),
    (MOVES, "f.choose(me, '{}', [Bid(ant)])  # here", "amount of Bid must be a number", "Give it"),
    (
        "def count(p: Player) -> int:\n    return sum(c.cost for c in p.hand)",
        "game.pot = count(me)  # here",
        "everyone sees",
        "reveal",
    ),
]
HOOKS = [
    (
        "def cheat(game, player):\n    player.coins += 1  # here\n    return 0",
        "policies={'cheat': k.Policy(cheat, '')}",
        "A policy can only look",
        "order of play",
    ),
    (
        "def points(game):  # here\n    yield 'Coins', 1",
        "points=points",
        "must take: game, player",
        "Give it just",
    ),
    (
        "def points(game, p):\n    p.coins = 0  # here\n    yield 'A', 1",
        "points=points",
        "can only look",
        "order of play",
    ),
    (
        "def give(game: Game, p: Player, c: Card):\n    f.roll()  # here",
        "grant=give",
        "A grant cannot",
        "Use add",
    ),
    ("def give(game, p, c):  # here\n    pass", "grant=give", "what it gives", "card: Card"),
    (
        "def spy(game, p):\n    return p.left.hand.count(game.cards[0])  # here",
        "sees=[spy]",
        "shown to a bot",
        "own hand",
    ),
]
AT_LOAD = [
    *((in_play(text), *rest) for text, *rest in (*PYTHON, *LANGUAGE, *LEAKS)),
    *((declared(**{where: text}), *rest) for where, text, *rest in FIELDS),
    *((in_play(text, before), *rest) for before, text, *rest in FUNCTIONS),
    *((in_play("pass", before, more=f"players=2, {hook}"), *rest) for before, hook, *rest in HOOKS),
    (source_of("def play(game):  # here\n    pass"), "which game it plays", "game: YourGame"),
    (
        declared() + "GAME = f.make_game(play, players=2, tie_break=[])  # here",
        "no tie_break",
        "tie_breaks?",
    ),
]
IN_PLAY = [
    ("f.choose(me, 'play {}', me.hand)  # here", "there is nothing to choose: use may_choose"),
    ("f.move(ant, me.hand, me.table)  # here", "that card is not in the pile"),
    ("f.turn_up(game.pile, game.discard)  # here", "no card to turn up: give a refill"),
    ("card = f.may_choose(me, 'play {}', me.hand)\nme.coins = card.cost  # here", "card is None"),
    ("me.coins = 1\nwhile True:\n    me.coins *= 3  # here", "Player.coins cannot hold 3486784401"),
    ("n = 1\nfor _ in range(99):\n    n *= game.prize  # here\nme.coins = n % 2", "beyond 64 bits"),
    ("f.imagine(game.pile, me.hand)  # here", "only a game's redeal can imagine"),
    ("me.coins = 1 // me.coins  # here", "ZeroDivisionError"),
    ("while me.coins < 3:  # here\n    you.coins ^= 1", "seems endless"),
    ("me = game.players[game.prize]  # here", "game.players has nothing at position 3"),
    ("f.choose(me, 'bid {}', range(game.prize * 100))  # here", "for more, offer a Move"),
    ("me.coins = max(c.cost for c in me.table)  # here", "add a default="),
    ("for n in range(99):\n    game.queue.append(n)  # here", "full at 32 items: declare it as"),
    ("assert me.coins, 'everyone has a coin'  # here", "AssertionError: everyone has a coin"),
]


def line_of(source):
    (line,) = [n for n, text in enumerate(source.splitlines(), start=1) if "# here" in text]
    return line


@pytest.mark.parametrize(("source", "cause", "cure"), AT_LOAD, ids=[one[1] for one in AT_LOAD])
def test_a_mistake_is_named_at_load(tmp_path, source, cause, cure):
    with pytest.raises(BadInput) as refused:
        simkit.Position(written(tmp_path, source), 2)
    _, place, _, said, advice, *_ = str(refused.value).splitlines()
    assert place.endswith(f"__init__.py, line {line_of(source)}:"), refused.value
    assert cause in said and cure in advice, refused.value


@pytest.mark.parametrize("no_compile", [False, True])
def test_a_mistake_in_play_is_named_by_its_line_and_its_callers(tmp_path, run, no_compile):
    """One game has them all, and its data picks one, so that it is compiled only once."""
    steps = [
        body(START, text).replace("def play", f"def step_{n}")
        for n, (text, _) in enumerate(IN_PLAY)
    ]
    calls = "".join(
        f"    if game.step == {n}:\n        step_{n}(game)\n" for n in range(len(steps))
    )
    rules = "\n\n".join(
        [*steps, f"def play(game: Game) -> None:\n    f.may(game.players[0], 'go')\n{calls}"]
    )
    source = source_of(rules, game="step: f.Given[int]; queue: list[int]")
    game, lines = written(tmp_path, source, "step = 0\n" + DATA), source.splitlines()
    marked = [n for n, text in enumerate(lines, start=1) if "# here" in text]
    for step, ((_, cause), line) in enumerate(zip(IN_PLAY, marked, strict=True)):
        with pytest.raises(WorkFailed) as failed:
            run(game, set={"step": step}, games=2, jobs=1, no_compile=no_compile)
        caller = lines.index(f"        step_{step}(game)") + 1
        assert cause in str(failed.value)
        assert f"(__init__.py, line {line}; called from line {caller})" in str(failed.value)


def test_a_row_that_the_data_lacks_is_named_with_its_line(tmp_path):
    source = in_play("f.add(game.cards['dig'], me.deck)  # here")
    with pytest.raises(BadInput, match=rf"line {line_of(source)} .* row dig, .* Did you mean dog"):
        simkit.Position(written(tmp_path, source), 2)


def test_print_works_uncompiled_and_is_refused_compiled(tmp_path, run, capsys):
    source = in_play("print('cost', ant, ant.cost)  # here")
    game = written(tmp_path, source)
    simkit.Position(game, 2).resolve_chance()
    assert capsys.readouterr().out == "cost Ant 1\n"
    with pytest.raises(BadInput, match=re.compile(rf"line {line_of(source)}:.*--no-compile", re.S)):
        run(game, games=2)
