"""What docs/language.md promises, a part at a time."""

import bdb
import re
import traceback

import pytest

import simkit
from simkit import flow
from simkit.kernel import NOBODY, unpack
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from simkit.verify.soundness import plain_rules_play
from simkit.verify.subject import Doubt, Subject
from simkit.verify.verdict import CHECKS
from tests.support import ROOT, finding, is_near, same_rows

from .support import DATA, body, source_of, written

START = "me, you = game.players[0], game.players[-1]\nant, bee, cat, dog = game.cards"
PAGE = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")


def position_of(tmp_path, text, players=2, data=DATA, rules="", more="", changes=(), **fields):
    source = source_of(
        f"{rules}\n\n{body(START, text)}", more=f"players={players}, {more}", **fields
    )
    position = simkit.Position(written(tmp_path, source, data), players, changes)
    position.resolve_chance()
    return position


def test_the_manual_names_everything_and_its_game_is_sound(tmp_path):
    assert [name for name in flow.__all__ if not re.search(rf"[`. @]{name}\b", PAGE)] == []
    imports = "from collections.abc import Iterator\nfrom typing import Annotated\n"
    source = "\n".join([imports, *re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)])
    source = source.replace(
        "        f.draw(",
        "        act(player)\n        power(game.cards[0], player)\n        f.draw(",
    )
    game = written(tmp_path, source, "rounds = 3\n[cards]\ngold = { cost = 2, points = 1 }\n")
    plain_rules_play(Subject(load_game(game), 2, compiled=False))


@pytest.mark.parametrize(
    ("options", "moves", "value"),
    [
        ("range(-2, 1)", ["take -2", "take -1", "take 0"], 0),
        ("range(0, 1001, 500)", ["take 0", "take 500", "take 1000"], 1000),
        ("[n % 2 for n in range(5)]", ["take 0", "take 1"], 1),
        ("(n for n in (3, 1, 3, 2, 1))", ["take 3", "take 1", "take 2"], 2),
    ],
)
def test_numbers_are_offered_once_each_in_their_order(tmp_path, options, moves, value):
    position = position_of(tmp_path, f"game.pot = f.choose(me, 'take {{}}', {options})")
    assert list(position.moves()) == moves
    position.play(moves[-1])
    assert position.table.pot == value


def test_several_are_chosen_as_often_as_they_are_held(tmp_path):
    text = """\
f.add(ant, me.hand, 2)
f.add(bee, me.hand)
f.move(f.choose_many(me, "drop {}", me.hand, 1, 3), me.hand, me.table)"""
    position = position_of(tmp_path, text)
    assert list(position.moves()) == ["drop Ant", "drop Bee"]
    position.play("drop Ant", "drop Ant")
    assert list(position.moves()) == ["drop Bee", "pass"]
    position.play("pass")
    assert [card.id for card in position.table.players[0].table] == ["ant", "ant"]


MOVES = """
class Trade(f.Move, words="give {} {} for {}, to {}"):
    count: Annotated[int, range(1, 4)]
    given: Card
    taken: Card
    to: Player

    def make(self, game: Game) -> None:
        self.to.coins += self.count * self.given.cost - self.taken.cost + f.roll(1)


class Rest(f.Move):
    def make(self, game: Game) -> None:
        game.pot = 9
"""


@pytest.mark.parametrize(
    ("order", "coins", "pot"), [("give 3 Dog for Bee, to Seat 2", 14, 0), ("rest", 0, 9)]
)
def test_a_move_has_its_fields_words_and_effect_in_one_place(tmp_path, order, coins, pot):
    text = "f.choose(me, '{}', [Trade(3, dog, bee, you), Rest()]).make(game)"
    position = position_of(tmp_path, text, rules=MOVES)
    position.play(order)
    assert (position.table.players[1].coins, position.table.pot) == (coins, pot)


def test_piles_are_variables_and_parameters_across_a_choice(tmp_path):
    rules = """
def hand_over(giver: Player, source: f.Pile[Card], to: f.Pile[Card]) -> None:
    f.move(f.choose(giver, "give {}", source), source, to)
"""
    text = """\
f.add(cat, me.hand)
to = you.table if f.may(me, "be kind") else game.discard
hand_over(me, me.hand, to)
hand_over(you, to, me.table)"""
    position = position_of(tmp_path, text, rules=rules)
    position.play("be kind", "give Cat")
    assert [card.id for card in position.table.players[1].table] == ["cat"]
    position.play("give Cat")
    assert [card.id for card in position.table.players[0].table] == ["cat"]


def test_recursion_that_asks_keeps_each_call_s_variables_and_has_a_limit(tmp_path):
    rules = """
def digits(player: Player, place: int) -> int:
    own = f.may_choose(player, "say {}", range(10))
    return 0 if own is None else digits(player.left, place * 10) + own * place
"""
    position = position_of(tmp_path, "game.pot = digits(me, 1)", rules=rules, more="nesting=3")
    position.play("say 3", "say 0", "say 7", "pass")
    assert position.table.pot == 703
    with pytest.raises(IndexError, match="nesting above 3"):
        position_of(tmp_path, "digits(me, 1)", rules=rules, more="nesting=3").play(*["say 1"] * 5)


BOARDS = """
class Cell(f.Square):
    is_wall: bool = False


class Town(f.Place):
    pass


class Step(f.Space):
    pass
"""
BOARD_DATA = f'''{DATA}
[cells]
layout = """
. # .
. # .
. . .
. # #
# . .
"""
key = {{ "." = {{}}, "#" = {{ is_wall = true }} }}

[towns]
ash = {{ borders = ["elm"] }}
elm = {{ borders = ["oak"] }}
oak = {{}}
yew = {{}}

[steps]
first = {{}}
second = {{}}
third = {{}}
'''


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("cells['a1'].distance(cells['a3'])", 2),
        ("cells['a1'].distance(cells['a3'], lambda one: not one.is_wall)", 6),
        ("cells['a1'].distance(cells['e3'], lambda one: not one.is_wall)", 255),
        ("len(cells['a1'].region(lambda one: not one.is_wall))", 8),
        ("sum(len(one) ** 2 for one in f.regions(cells, lambda one: one.is_wall))", 4 + 4 + 1),
        ("sum(1 for _ in cells['c2'].neighbours) * 10 + sum(1 for _ in cells[0].neighbours)", 42),
        ("cells['a1'].offset(1, 3) is cells['d2'] and cells['a1'].offset(-1, 0) is None", 1),
        ("towns['oak'].distance(towns['ash']) + towns['yew'].distance(towns['ash'])", 2 + 255),
        ("steps.index(steps[1].ahead(5)) * 10 + steps.index(steps[1].ahead(5, around=True))", 20),
    ],
)
def test_boards(tmp_path, expression, value):
    text = f"cells, towns, steps = game.cells, game.towns, game.steps\ngame.pot = {expression}"
    tables = "cells: f.Rows[Cell]; towns: f.Rows[Town]; steps: f.Rows[Step]"
    assert (
        position_of(tmp_path, text, data=BOARD_DATA, before=BOARDS, game=tables).table.pot == value
    )


SCORES = "for one in game.players:\n    one.score += (3, 1, 2, 5)[one.seat]\n"


@pytest.mark.parametrize(
    ("players", "more", "ending", "wins", "ranks"),
    [
        (3, "", "pass", [1, 0, 0], [1, 3, 2]),
        (3, "lowest_wins=True", "pass", [0, 1, 0], [3, 1, 2]),
        (3, "", "f.win(you)", [0, 0, 1], [2, 3, 1]),
        (3, "", "f.eliminate(me)\nf.eliminate(you)", [0, 1, 0], [3, 1, 2]),
        (3, "", "f.lose()", [0, 0, 0], [2, 4, 3]),
        (4, "teams={4: [(1, 3), (2, 4)]}", "pass", [0, 1, 0, 1], [2, 1, 2, 1]),
        (4, "teams={4: [(1, 3), (2, 4)]}", "f.win(me)", [1, 0, 1, 0], [1, 2, 1, 2]),
        (2, "cooperative=True", "f.eliminate(me)\nf.win(you)", [1, 1], [1, 1]),
        (2, "cooperative=True", "if game.pot:\n    f.win(game.players)", [0, 0], [2, 2]),
        (1, "", "if me.score > game.prize:\n    f.win(me)", [0], [2]),
    ],
)
def test_results(tmp_path, players, more, ending, wins, ranks):
    position = position_of(tmp_path, SCORES + ending, players, more=more)
    assert (position.wins(), position.ranks()) == (wins, ranks)


def test_turns_skip_whoever_is_out_and_count_the_last(tmp_path):
    text = """\
for one in game.take_turns(first=you):
    game.seats.append(one.seat)
    if one is me:
        f.eliminate(one)
    if len(game.seats) == 5:
        f.end()"""
    table = position_of(tmp_path, text, 3, game="seats: list[int]").table
    assert (table.seats, table.turns) == ([2, 0, 1, 2, 1], 5)


FACTIONS = """
class Faction(f.Row):
    deck: dict[Card, int]
"""
FACTION_DATA = f"""{DATA}[factions]
small = {{ deck = {{ ant = 1, cat = 3 }} }}
large = {{ deck = {{ bee = 1, dog = 1 }} }}
"""
DUEL = """\
for one in game.players:
    for card, copies in one.faction.deck.items():
        f.add(card, one.deck, copies)
    f.score(one, "Card", f.turn_up(one.deck, one.table).cost)"""


def test_decks_are_data_and_a_trait_gets_its_matchups_with_mirrors(tmp_path, run):
    fields = {"player": "faction: f.Trait[Faction]", "game": "factions: f.Rows[Faction]"}
    game = written(tmp_path, source_of(body(DUEL), before=FACTIONS, **fields), FACTION_DATA)
    played = run(game, games=4000, set="traits.faction=mirrored")
    # Only a Cat against a Bee wins for the small deck.
    assert is_near(finding(played, "matchup", faction="small", versus="large"), 3 / 4 * 1 / 2)
    mirrors = played.players.group_by("game").n_unique().collect()["faction"] == 1
    assert mirrors.mean() == pytest.approx(0.5, abs=0.04)


MARKET = """\
for one in game.take_turns(rounds=4):
    one.coins += 2
    if card := f.may_choose(one, "buy {}", game.cards, lambda card: card.cost <= 2):
        f.add(card, one.table)
        f.score(one, "Cards", card.cost)
        f.count(one, "Buys")
    one.coins -= 1
if not game.players[0].table:
    f.end("A miser")"""


def test_the_ledger_the_features_and_the_bans_come_free(tmp_path, run, ask):
    game = written(tmp_path, source_of(body(MARKET)))
    played = run(game, games=3000)
    assert is_near(finding(played, "pick_rate", group="cards", item="bee"), 1 / 3)
    assert is_near(finding(played, "trait_share", ending="a_miser"), (1 / 3) ** 4)
    players, games = played.players.collect(), played.games.collect()
    assert (players["cards_points"] == players["score"]).all() and (
        players["final_coins"] == 4
    ).all()
    assert players["buys"].mean() == pytest.approx(4 * 2 / 3, abs=0.1)
    assert (games["peak_coins_of_all_players"] == 4 + 3 + 2).all()
    assert games["peak_cards_in_one_table"].max() == 4
    last = played.tracks.filter(round=4).collect()
    assert last["value"].to_list() == players["score"].to_list()
    (tmp_path / "bot.toml").write_text('forbid = ["bee"]\n[weights]\nscore = 1\n')
    assert (
        run(game, bots=str(tmp_path / "bot.toml"), games=5).players.collect()["score"] == 4
    ).all()
    assert {"table.ant", "owned.bee", "rival_coins", "lead"} <= set(
        simkit.Batch(game, 1).feature_names
    )
    assert same_rows(run(game, games=20), run(game, games=20, no_compile=True))


def test_a_table_that_outgrows_its_room_says_where_to_raise_it(tmp_path):
    rows = "".join(f'card_{n} = {{ cost = 1, suit = "sun" }}\n' for n in range(3))
    with pytest.raises(BadInput, match=r"class Card a room= above 6, in .*__init__.py, line 13"):
        position_of(tmp_path, "pass", data=DATA + rows)


DEBUGGED = """
def turn(game: Game, player: Player) -> None:
    bonus = game.prize + 1
    card = f.choose(player, "take {}", game.cards)
    player.coins += bonus * card.cost  # Stop here.
    assert player.coins < 0
"""


def test_a_debugger_stops_at_the_designer_s_line_with_their_variables_and_callers(tmp_path):
    position = position_of(tmp_path, "f.add(dog, you.hand)\nturn(game, you)", rules=DEBUGGED)
    file = position.game.translation.program.rulebook.made_at[0]
    with open(file, encoding="utf-8") as source:  # noqa: PTH123
        line = next(n for n, text in enumerate(source, start=1) if "Stop here" in text)
    stops = []

    class Debugger(bdb.Bdb):
        def user_line(self, frame):
            if self.break_here(frame):
                names = frame.f_globals | frame.f_locals
                said = "bonus, card, card.suit is Suit.MOON, player.hand, game.prize"
                stops.append((repr(eval(said, names)), frame.f_back.f_code.co_name))
            self.set_continue()

    debugger = Debugger()
    debugger.set_break(file, line)
    with pytest.raises(AssertionError, match=r"player.coins < 0 does not hold") as raised:
        debugger.runcall(position.play, "take Bee")
    debugger.clear_all_breaks()
    assert stops == [("(4, Bee, True, [Dog], 3)", "play")]
    frames = [one.name for one in traceback.extract_tb(raised.tb) if one.filename == file]
    assert frames == ["play", "turn"]


def test_a_player_s_groups_and_hand_can_be_used_as_lists(tmp_path):
    text = """\
f.add(dog, me.hand)
f.add(bee, me.hand)
order = me.others + [me]
game.pot = 1000 * me.rivals[-1].seat + 100 * len(me.others) + 10 * order.index(me)
game.pot += f.reveal(me.hand)[0].cost + bool(me.teammates)"""
    assert position_of(tmp_path, text, players=3).table.pot == 2222


def test_a_pair_may_be_chosen_or_passed(tmp_path):
    text = """\
for player in game.players:
    if offer := f.may_choose(player, "pay {} for {}", [(2, ant), (3, cat)]):
        price, card = offer
        player.coins = price + card.cost"""
    position = position_of(tmp_path, text)
    position.play("pay 3 for Cat", "pass")
    assert [player.coins for player in position.table.players] == [6, 0]


def test_a_move_s_fields_can_be_split_among_the_kernel_s_arguments(tmp_path):
    rules = """\
class Build(f.Move, sizes=(160, 2, 20)):
    plot: Annotated[int, range(320)]
    die: Annotated[int, range(5)]
    suit: Annotated[int, range(4)]"""
    text = """\
move = f.choose(me, "{}", [Build(317, 3, 2), Build(4, 0, 1)])
game.pot = 100 * move.plot + 10 * move.die + move.suit"""
    position = position_of(tmp_path, text, rules=rules, more="moves=[Build]")
    assert [*map(unpack, position.moves().values())] == [(0, 157, 1, 13), (0, 4, 0, 5)]
    position.play("build 317 3 2")
    assert position.table.pot == 31732


def test_tables_can_be_joined_and_fields_derived(tmp_path):
    before = """\
class Tile(f.Row, room=3):
    cost: int
    gives: f.Amounts[Suit]

class Piece(f.Row, room=10):
    card: Card | None
    tile: Tile | None
    cost: int
    gives: f.Amounts[Suit]

    @f.derived
    def dearer(self, game) -> list["Piece"]:
        return [one for one in game.pieces if one.cost > self.cost]

    def worth(self):
        return self.cost

class Cheap(Piece, cost=(1, 2)):
    def worth(self):
        return 10
"""
    fields = 'tiles: f.Rows[Tile]; pieces: Annotated[f.Rows[Piece], f.Joining("cards", "tiles")]'
    data = f"{DATA}[tiles]\nhut = {{ cost = 4, gives = {{ star = 2, sun = 1 }} }}\n"
    text = """\
hut = game.pieces["hut"]
me.coins = 100 * game.pieces.index(hut) + sum(10 * suit + n for suit, n in hut.gives)
you.coins = hut.dearer[0].card.cost + 10 * (hut.card is None)
game.pot = sum(one.worth() for one in game.pieces)"""
    table = position_of(tmp_path, text, data=data, before=before, game=fields).table
    assert [one.coins for one in table.players] == [623, 15]
    assert table.pot == sum(one.worth() for one in table.pieces) == 10 + 10 + 3 + 5 + 4


def test_a_test_can_call_any_function_and_ask_where_play_is(tmp_path):
    rules = """\
def toll(player, coins=2):
    player.coins -= coins
    return player.coins

def haggle(game, player):
    if f.may_choose(player, "pay {}", (1, 2), passing="walk away"):
        toll(player)

def invariants(game):
    assert f.is_under_way(haggle) == game.players[1].is_to_move"""
    text = "f.may(me, 'knock')\nhaggle(game, you)"
    position = position_of(tmp_path, text, rules=rules, more="invariants=invariants")
    position.check_invariants()
    you = position.table.players[1]
    assert position.call("toll", you, 3) == -3
    position.call("haggle", position.table, you)
    position.check_invariants()
    assert list(position.moves()) == ["pay 1", "pay 2", "walk away"]
    position.play("pay 2")
    assert (you.coins, position.mover) == (-5, NOBODY)
    position.call("play", position.table)
    assert "knock" in position.moves()


def test_a_column_of_words_can_be_none(tmp_path):
    source = source_of(body("game.pot = sum(card.suit is None for card in game.cards)"))
    source = source.replace("suit: Suit", "suit: Suit | None = None")
    game = written(tmp_path, source, DATA.replace(', suit = "sun"', ""))
    position = simkit.Position(game, 2, ["cards.dog.suit=none"])
    position.resolve_chance()
    assert position.table.pot == 3


def test_a_replay_tells_things_in_order_and_a_seat_hears_an_open_guess(tmp_path, cli):
    text = """\
f.add(ant, me.hand)
f.add(bee, you.hand)
guess = f.choose(you, "guess {}", game.cards)
you.coins += 2
f.say(f"{you} looks smug.")
if f.reveal(guess in me.hand):
    pass
f.peek(you, me.hand)
f.pass_on([me.hand, you.hand])
f.lose("Out of time")"""
    game = written(tmp_path, source_of(body(START, text)))
    told = cli("play", game, "--seat", 1, "--bots", "random", "--no-compile").out
    pattern = [
        *(r"Seat 2: guess \w+", r"Seat 2: coins \+2 to 2", "Seat 2 looks smug"),
        *("Everyone learns `guess in me.hand`", "Shown to Seat 2 from Seat 1's hand: Ant"),
        *("Passed to Seat 1's hand: Bee", "Passed to Seat 2's hand: 1 card", "ends: Out of time"),
    ]
    assert re.search(".*".join(pattern), told, re.DOTALL), told


def test_a_list_can_bid_and_pick_rates_are_of_the_choice_that_moves_a_card(tmp_path, run):
    text = """\
f.add(ant, me.hand)
f.choose(you, "guess {}", game.cards)
f.move(f.choose(me, "play {}", me.hand), me.hand, me.table)
f.score(me, "Bids", f.choose(me, "bid {}", range(8)))"""
    game = written(tmp_path, source_of(body(START, text)))
    (tmp_path / "three.toml").write_text('priorities = ["bid 3"]', encoding="utf-8")
    played = run(game, bots=str(tmp_path / "three.toml"), games=4, no_compile=True)
    assert played.players.filter(seat=1).collect()["score"].to_list() == [3] * 4
    assert finding(played, "pick_rate", group="cards", item="ant")["estimate"] == 1


def test_verify_only_doubts_a_game_that_the_usual_grant_breaks(tmp_path):
    text = """\
for player in game.players:
    f.add(ant, player.deck)
    f.draw(player.deck, player.hand, 2)
while me.hand:
    for player in game.players:
        f.remove(f.choose(player, "play {}", player.hand), player.hand)"""
    game = written(tmp_path, source_of(body(START, text)))
    with pytest.raises(Doubt, match="give make_game a grant"):
        CHECKS["grants_are_sound"](Subject(load_game(game), 2, compiled=False))
