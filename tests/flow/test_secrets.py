"""What each seat knows of piles and secrets: in its view, in its guesses, and in `simkit play`."""

from contextlib import nullcontext

import pytest

import simkit
from simkit.compiler import entries
from simkit.compiler.binding import BoundGame, copy_of
from simkit.compiler.primitives import address_of
from simkit.compiler.routine import open_policies
from simkit.kernel import fresh
from simkit.kernel.chance import Stream
from simkit.registry.games import load_game
from simkit.verify.secrecy import order_of_play_keeps_secrets
from simkit.verify.subject import Fault, Subject

from .support import body, source_of, written

START = """\
me, you = game.players[0], game.players[1]
ant, bee, cat, dog = game.cards
for card in game.cards:
    f.add(card, game.pile, 2)
"""
WAIT = "f.may(me, 'stop')"
ALL = {"ant", "bee", "cat", "dog"}


def at_the_end(tmp_path, text, *orders, players=2, hooks="", **fields):
    source = source_of(body(START, text, WAIT), more=f"players={players}, {hooks}", **fields)
    position = simkit.Position(written(tmp_path, source), players, seed=5)
    position.play(*orders)
    assert list(position.moves()) == ["stop", "pass"]
    return position


def guesses(position, seat, count=150):
    """Worlds that a bot in that seat might imagine. Each must be sound."""
    bound, stream = BoundGame(position.game, position.rules), fresh(Stream)
    for _ in range(count):
        world = copy_of(position.state)
        entries.redeal(bound.engine, address_of(position.state), seat, stream, address_of(world))
        position.game.invariants(world, position.rules)
        yield position.game.translation.table(world, position.rules)


def is_near_share(found, tries, share):
    return abs(found - tries * share) <= 4 * (tries * share * (1 - share)) ** 0.5


def ids(pile):
    return tuple(card.id for card in pile)


def possible(position, seat, look):
    return {look(world) for world in guesses(position, seat)}


def test_a_seat_knows_its_own_hand_and_guesses_the_rest_from_what_is_left(tmp_path):
    text = "f.move([ant, ant, bee], game.pile, me.hand)\nf.draw(game.pile, you.hand)"
    position = at_the_end(tmp_path, text)
    assert possible(position, 0, lambda it: ids(it.players[0].hand)) == {("ant", "ant", "bee")}
    assert possible(position, 0, lambda it: it.players[1].hand[0].id) == ALL - {"ant"}


def test_cards_that_never_met_unseen_are_not_mixed_in_a_guess(tmp_path):
    text = "f.add(ant, you.deck)\nf.add(bee, you.deck)\nf.draw(you.deck, you.hand)"
    position = at_the_end(tmp_path, text)
    assert possible(position, 0, lambda it: ids(it.players[1].hand)) == {("ant",), ("bee",)}


def test_a_card_that_was_named_stays_in_its_hand(tmp_path):
    text = "f.draw(game.pile, you.hand, 2)\nf.choose(you, 'show {}', you.hand)"
    position = at_the_end(
        tmp_path,
        f"f.move(dog, game.pile, you.deck)\nf.draw(you.deck, you.hand)\n{text}",
        "show Dog",
    )
    hands = possible(position, 0, lambda it: ids(it.players[1].hand))
    assert len(hands) > 3 and all("dog" in hand for hand in hands)


def test_only_whoever_peeked_knows_a_hand(tmp_path):
    position = at_the_end(
        tmp_path, "f.draw(game.pile, you.hand, 2)\nf.peek(me, you.hand)", players=3
    )
    real = ids(position.table.players[1].hand)
    assert possible(position, 0, lambda it: ids(it.players[1].hand)) == {real}
    assert len(possible(position, 2, lambda it: ids(it.players[1].hand))) == 10


def test_a_peek_at_a_deck_fixes_its_top_for_one_seat(tmp_path):
    position = at_the_end(tmp_path, "f.peek(you, game.pile, 2)")
    assert possible(position, 1, lambda it: ids(it.pile[:2])) == {ids(position.table.pile[:2])}
    assert possible(position, 0, lambda it: it.pile[0].id) == ALL


def test_a_card_that_was_peeked_at_is_known_in_the_hand_that_draws_it(tmp_path):
    position = at_the_end(tmp_path, "f.peek(me, game.pile)\nf.draw(game.pile, you.hand)", players=3)
    real = ids(position.table.players[1].hand)
    assert possible(position, 0, lambda it: ids(it.players[1].hand)) == {real}
    assert len(possible(position, 2, lambda it: ids(it.players[1].hand))) == 4


def test_top_and_bottom_come_first_and_last(tmp_path):
    text = """\
f.move(cat, game.pile, me.deck)
f.add(dog, me.deck, at=f.End.BOTTOM)
f.add(ant, me.deck, at=f.End.TOP)
f.add(bee, me.deck, at=f.End.TOP)
while me.deck:
    f.turn_up(me.deck, game.line)"""
    position = at_the_end(tmp_path, text, game="line: Annotated[f.Pile[Card], f.Ordered(8)]")
    assert ids(position.table.line) == ("dog", "cat", "ant", "bee")


def test_a_shuffle_forgets_the_top(tmp_path):
    position = at_the_end(
        tmp_path, "f.peek(me, game.pile)\nf.shuffle(game.pile)\nf.draw(game.pile, you.hand)"
    )
    assert possible(position, 0, lambda it: it.players[1].hand[0].id) == ALL


def test_a_passed_hand_is_known_to_who_had_it_and_who_has_it(tmp_path):
    text = """\
for one in game.players:
    f.draw(game.pile, one.hand, 2)
f.pass_on(one.hand for one in game.players)"""
    position = at_the_end(tmp_path, text, players=3)
    counts = [
        len(possible(position, seat, lambda it: ids(it.players[1].hand))) for seat in range(3)
    ]
    assert counts[:2] == [1, 1] and counts[2] > 1


def test_a_passed_hand_can_be_forgotten(tmp_path):
    text = """\
for one in game.players:
    f.draw(game.pile, one.hand)
f.pass_on((me.hand, you.hand), remembered=False)"""
    position = at_the_end(tmp_path, text)
    assert possible(position, 0, lambda it: it.players[1].hand[0].id) == ALL


def test_a_game_s_own_redeal_can_weigh_the_guess(tmp_path):
    redeal = """
def redeal(game, player):
    rival = player.left
    if not any(card.suit == Suit.SUN for card in rival.hand):
        f.imagine(rival.hand, game.pile)
        f.imagine(game.pile, rival.hand, 1)
"""
    position = at_the_end(
        tmp_path, "f.draw(game.pile, you.hand)", hooks="redeal=redeal", before=redeal
    )
    # Half the cards are suns, so two tries find one 3 times in 4.
    suns = [world.players[1].hand[0].id in ("ant", "cat") for world in guesses(position, 0, 800)]
    assert is_near_share(sum(suns), len(suns), 3 / 4)


def test_a_policy_that_looks_at_a_secret_sees_only_a_guess(tmp_path, run):
    rules = """
class Call(f.Move):
    card: Card

def play(game: Game) -> None:
    me, you = game.players
    for card in game.cards:
        f.add(card, game.pile)
    f.draw(game.pile, you.hand)
    called = f.choose(me, "{}", (Call(card) for card in game.cards)).card
    f.score(me, "Calls", int(called in f.reveal(you.hand)))

def spy(game, player):
    return Call(player.left.hand[0])

def first(game, player):
    return Call(game.cards[0])

POLICIES = {"first": k.Policy(first, ""), "spy": k.Policy(spy, "")}
"""
    game = written(tmp_path, source_of(rules, more="players=2, policies=POLICIES"))
    assert open_policies(load_game(game).game) == ["first"]
    played = run(game, bots="spy", games=400, no_compile=True)
    assert is_near_share(played.players.collect()["score"].sum(), 400, 1 / 4)


def test_a_hand_can_be_seen_by_everyone_else(tmp_path):
    mark = "brow: Annotated[f.Hand[Card], f.SeenBy.OTHERS]"
    position = at_the_end(tmp_path, "f.draw(game.pile, me.brow)", player=mark)
    assert possible(position, 0, lambda it: it.players[0].brow[0].id) == ALL
    assert len(possible(position, 1, lambda it: it.players[0].brow[0].id)) == 1


SEALED = """\
for one in game.players:
    f.choose_secretly(one, "bid {}", range(2, 6), to=one.bid)
"""


def test_a_sealed_bid_is_guessed_from_its_options_until_it_is_revealed(tmp_path):
    fields = {"player": "bid: f.Secret[int]"}
    position = at_the_end(tmp_path, SEALED, "bid 3", "bid 5", **fields)
    assert possible(position, 0, lambda it: tuple(one.bid.value for one in it.players)) == {
        (3, bid) for bid in (2, 3, 4, 5)
    }
    text = SEALED + "game.pot = max(f.reveal(one.bid) for one in game.players)"
    position = at_the_end(tmp_path, text, "bid 3", "bid 5", **fields)
    assert possible(position, 0, lambda it: (it.pot, it.players[1].bid.value)) == {(5, 5)}


def test_a_revealed_fact_is_a_step_of_chance_that_no_bot_looks_past(tmp_path):
    text = (
        "f.draw(game.pile, you.hand, 8)\nf.may(me, 'ask')\nme.coins = f.reveal(you.hand.count(ant))"
    )
    position = simkit.Position(written(tmp_path, source_of(body(START, text))), 2)
    position.play("ask", resolve_chance=False)
    assert position.table.players[0].coins == 0
    position.resolve_chance()
    assert position.table.players[0].coins == 2


@pytest.mark.slow
def test_search_survives_a_guess_that_belies_what_was_revealed(tmp_path, run):
    text = """\
for one in game.take_turns(rounds=3):
    f.draw(game.pile, one.hand, refill=game.discard)
    if f.reveal(any(card.cost > 2 for card in one.hand)):
        f.may(one.left, "watch")
        card = f.choose(one, "pay {}", one.hand, lambda card: card.cost > 2)
        f.move(card, one.hand, game.discard)
        f.score(one, "Paid", card.cost)
    if f.reveal(ant in one.hand):
        f.may(one.left, "watch")
        f.move(ant, one.hand, game.discard)"""
    game = written(tmp_path, source_of(body(START, text)))
    (tmp_path / "bot.toml").write_text("budget = 30\n[weights]\nscore = 1\n")
    played = run(game, bots=str(tmp_path / "bot.toml"), games=300)
    assert not played.games.collect()["capped"].any()


def test_a_person_is_told_no_rival_s_card_or_forced_pick(tmp_path, cli, monkeypatch):
    text = """\
f.move(dog, game.pile, you.deck)
f.add(cat, you.deck)
f.draw(you.deck, you.hand)
f.choose_secretly(you, "lay {}", you.hand, to=you.deck)"""
    game = written(tmp_path, source_of(body(START, text, WAIT)))
    monkeypatch.setattr("builtins.input", lambda *_: "1")
    told = cli("play", game, "--seat", 1, "--no-compile").out
    assert "From Seat 2's deck to Seat 2's hand: 1 card." in told
    assert "Seat 2: a secret choice" in told and "lay" not in told.replace("play", "")


LEAKING_RULE = """
class Die(k.Record):
    pips: Annotated[k.Int8, k.HIDDEN]


@k.rule
def is_high(die: Die) -> bool:
    return die.pips > 3


@k.rule
def put(die: Die, pips: int) -> None:
    die.pips = pips


class State(k.GameState):
    die: Die


def redeal(game, player):
    throw(game.state)


@k.rule
def throw(state: State) -> None:
    state.die.pips = k.roll_die(state, 0, 6)
"""


@pytest.mark.parametrize(("before", "leaks"), [("pass", True), ("f.chance()", False)])
def test_verify_finds_a_leak_through_the_order_of_play(tmp_path, before, leaks):
    """Only a `@rule` can have one, since the translator takes it on trust."""
    text = f"""\
for one in game.take_turns(rounds=3):
    f.chance()
    throw(game.state)
    f.may(one, "knock")
    {before}
    if is_high(game.state.die):
        f.may(one.left, "answer")"""
    source = source_of(
        body(text), before=LEAKING_RULE, game="state: State", more="players=2, redeal=redeal"
    )
    line = source.splitlines().index('        f.may(one, "knock")') + 1
    subject = Subject(load_game(written(tmp_path, source)), 2, compiled=False, least_steps=600)
    with pytest.raises(Fault, match=f"after line {line}") if leaks else nullcontext():
        order_of_play_keeps_secrets(subject)
