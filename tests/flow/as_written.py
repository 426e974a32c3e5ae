"""Runs a game's own source as ordinary Python, on ordinary objects, with none of the translator.

It takes each answer, roll and draw from the record of a translated game, and holds that game to
the same questions and the same end.
"""

import builtins
import dataclasses
from collections import Counter, deque
from types import SimpleNamespace
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import simkit
from simkit import flow
from simkit.translator import translation

FAULTS = (ArithmeticError, LookupError, ValueError, TypeError, AttributeError, StopIteration)


class Over(Exception):
    pass


class Generic:
    def __class_getitem__(cls, held):
        return Annotated[cls, held]


class Pile(Generic):
    def __init__(self, rows):
        self.rows, self.counts = rows, Counter()
        self.count = self.counts.__getitem__

    def __iter__(self):
        return (row for row in self.rows for _ in range(self.counts[row]))

    def __len__(self):
        return self.counts.total()


class Rows(Generic, list):
    def __getitem__(self, key):
        is_id = isinstance(key, str)
        return next(row for row in self if row.id == key) if is_id else super().__getitem__(key)


class Row:
    def __init_subclass__(cls, room=None):
        pass


class Seat:
    score = 0

    @property
    def rivals(self):
        return self.all[self.seat + 1 :] + self.all[: self.seat]

    @property
    def left(self):
        return self.all[(self.seat + 1) % len(self.all)]

    def owned(self, _kind):
        return [card for pile in vars(self).values() if isinstance(pile, Pile) for card in pile]


class Game:
    def __class_getitem__(cls, player):
        return type("Game", (cls,), {"player_class": player})

    def take_turns(self):
        while True:
            yield from self.players


class Move:
    def __init_subclass__(cls, words):
        cls.words = words
        dataclasses.dataclass(frozen=True)(cls)


def name_of(one):
    if isinstance(one, Move):
        return one.words.format(*map(name_of, vars(one).values()))
    return one.name.lower() if isinstance(one, flow.Words) else getattr(one, "name", one)


class Language:
    """`simkit.flow`, done in the plainest way."""

    Words, Row, Rows, Seat, Game, Move = flow.Words, Row, Rows, Seat, Game, Move
    Pile = Hand = Deck = Pile
    Given, Changing = flow.Given, flow.Changing

    def __init__(self, told):
        self._told = told

    class by_id(flow.by_id):  # noqa: N801
        def __call__(self, row, *rest):
            cases = {case.__name__: case for case in self.cases}
            return cases.get(row.id, self.default)(row, *rest)

    def make_game(self, play, set_up=lambda _: None, points=lambda *_: (), **_more):
        return SimpleNamespace(play=play, set_up=set_up, points=points)

    def _next(self, asked):
        assert self._told, f"as written it goes on to {asked}"
        expected, answer = self._told.popleft()
        assert asked == expected, f"as written: {asked}; translated: {expected}"
        return answer

    def choose(self, player, words, options, where=None, extra=()):
        allowed = [one for one in options if where is None or where(one)]
        moves = {words.format(name_of(one)): one for one in allowed} | dict(extra)
        if not moves:
            raise ValueError("there is nothing to choose")
        return moves[self._next((player.seat, list(moves)))]

    def may_choose(self, player, words, options, where=None):
        return self.choose(player, words, options, where, {"pass": None})

    def may(self, player, words):
        return self.choose(player, "{}", [words, "pass"]) == words

    def choose_many(self, player, words, options, least, most=None):
        chosen, left = [], list(options)
        while len(chosen) < (least if most is None else most):
            ask = self.may_choose if most is not None and len(chosen) >= least else self.choose
            if (one := ask(player, words, left)) is None:
                break
            chosen.append(one)
            left.remove(one)
        return chosen

    def roll(self, sides=6):
        pips = self._next("roll")
        assert 1 <= pips <= sides
        return pips

    def add(self, card, to, copies=1):
        to.counts[card] += copies

    def remove(self, card, source):
        if card not in source:
            raise ValueError("it is not there")
        source.counts[card] -= 1

    def move(self, cards, source, to):
        for card in [cards] if isinstance(cards, Row) else list(cards):
            self.remove(card, source)
            self.add(card, to)

    def move_all(self, source, to):
        self.move(source, source, to)

    def draw(self, source, to, cards=1, refill=()):
        for _ in range(cards):
            if not source:
                self.move(refill, refill, source)
            if source:
                self.move(source.rows[self._next("draw")], source, to)

    def reveal(self, secret):
        return secret

    def score(self, player, _source, points):
        player.score += points

    def count(self, *_given):
        pass

    def win(self, _player):
        raise Over


def _fill(made, data, tables, seats=()):
    for name, hint in get_type_hints(type(made), include_extras=True).items():
        kind, *marks = get_args(hint) if get_origin(hint) is Annotated else [hint]
        value: Any = data.get(name, None if type(None) in get_args(kind) else 0)
        if kind is Rows:
            value = tables[marks[0]] = Rows(marks[0]() for _ in value)
            for row, (row.id, cells) in zip(value, data[name].items(), strict=True):
                row.name = cells["name"]
                _fill(row, cells, tables)
        elif kind is Pile:
            value = Pile(tables[marks[0]])
        elif get_origin(kind) in (dict, list):
            keys = get_args(kind)[0]
            value = [] if get_origin(kind) is list else dict.fromkeys(tables.get(keys) or keys, 0)
        elif isinstance(value, str):
            value = kind[value.upper()]
        setattr(made, name, value)
    return made


def _plain(value):
    """What both kinds of game can be compared by."""
    if hasattr(value, "items"):
        return {_plain(key): _plain(one) for key, one in value.items()}
    if isinstance(value, list | Pile):
        return [_plain(one) for one in value]
    return getattr(value, "name", value)


class _Listener:
    def __init__(self):
        self.told = deque()

    def hear(self, told, parts):
        if told.event == "rolled":
            self.told.append(("roll", parts[0]))
        elif told.event == "moved" and getattr(told.values[2].type, "cls", None) is flow.Deck:
            self.told.append(("draw", parts[0]))


def translated_game(game, players, seed, random, on_step=lambda *_: None):
    """Its end, unless a fault stopped it, and all that it asked and drew."""
    listener = _Listener()
    token = translation._narrator.set(listener)
    try:
        position = simkit.Position(game, players, seed=seed)
        position.resolve_chance()
        while position.mover >= 0:
            moves = position.moves()
            answer = random.choice(list(moves))
            on_step(position, list(moves.values()), moves[answer])
            listener.told.append(((position.mover, list(moves)), answer))
            position.play(answer)
    except FAULTS:
        position = None
    finally:
        translation._narrator.reset(token)
    return position, listener.told


def hold_to_the_source(loaded, players, position, told):
    language = Language(told)

    def imported(name, *rest):
        own = {"simkit.flow": SimpleNamespace(flow=language), "hints": SimpleNamespace(HINTS=())}
        return own.get(name) or __import__(name, *rest)

    names = {"__builtins__": vars(builtins) | {"__import__": imported}, "__name__": __name__}
    exec(loaded.package.sources["__init__.py"], names)
    rulebook, tables = names["GAME"], {}
    game = _fill(get_type_hints(rulebook.play)["game"](), loaded.dataset.data, tables)
    game.players = [_fill(game.player_class(), {}, tables) for _ in range(players)]
    for seat, player in enumerate(game.players):
        player.seat, player.all, player.name = seat, game.players, f"Seat {seat + 1}"
    try:
        rulebook.set_up(game)
        rulebook.play(game)
    except Over:
        pass
    except FAULTS:
        assert position is None and not told, "only as written does it fail"
        return
    assert position is not None, "only translated does it fail"
    assert not told, "translated, it goes on for longer"
    pairs = zip([game, *game.players], [position.table, *position.table.players], strict=True)
    for own, view in pairs:
        for name in get_type_hints(type(own)):
            assert _plain(getattr(own, name)) == _plain(getattr(view, name)), name
    ends = [one.score + sum(n for _, n in rulebook.points(game, one)) for one in game.players]
    assert ends == position.scores()
