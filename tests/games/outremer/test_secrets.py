"""Redealing keeps what a seat knows, and invents the rest with the right odds."""

from collections import Counter

import pytest

from simkit.compiler.secrets import secret_spans
from simkit.games.outremer.rules.printed import FIRST_STARTER
from simkit.games.outremer.rules.vocabulary import Deck, Side
from simkit.kernel import CHANCE
from tests.games.outremer.table import A, B, C, D, Table, printed

pytestmark = pytest.mark.rules("OU-G35")


def as_seen(table, seat):
    """The state's bytes, with those that the declarations keep from the seat set to 0."""
    seen = bytearray(table.state)
    for span in secret_spans(table.game.state_type):
        if span.owner != seat and not (span.shown_at >= 0 and seen[span.shown_at] >> seat & 1):
            seen[span.offset : span.offset + span.size] = bytes(span.size)
    return type(table.state).from_buffer_copy(seen)


def over_worlds(table, seat, read, worlds=120):
    """How often each value of `read` occurs in the worlds that a seat could imagine."""
    real, seen, found = table.state, as_seen(table, seat), Counter()
    for seed in range(worlds):
        table.state = type(seen).from_buffer_copy(seen)
        table.state.seed = seed
        if "outermost" in vars(real):  # Where a test began play is no part of the state's bytes.
            vars(table.state)["outermost"] = vars(real)["outermost"]
        table.game.redeal(table.state, table.rules, seat)
        found[read()] += 1
    table.check_invariants()
    table.state = real
    return found


def test_rescripts_spies_and_bulls_are_known_only_to_their_holder():
    table = Table()
    table.hand_rescripts(A, "tithe", "synod")
    table.hand_rescripts(B, "charter")
    table.grant(A, "spies", "mason")

    def hand():
        player = table.players[A]
        return frozenset(table.rescripts()), player.hand.secret[Deck.SPIES], int(player.bull)

    assert list(over_worlds(table, A, hand, 5)) == [hand()]
    rescripts, spies, bulls = map(set, zip(*over_worlds(table, B, hand), strict=True))
    assert set().union(*rescripts) == table.data["rescripts"].keys() - {"charter"}
    levels = {
        tuple(sorted(table.data["rescripts"][key]["level"] for key in one)) for one in rescripts
    }
    assert levels == {(1, 2)} and len(spies) == 16
    assert bulls == set(range(8)) - {table.players[B].bull}


def test_a_tactic_from_the_market_is_remembered_and_an_unseen_one_is_not():
    table = Table()
    table.stock(Deck.TACTICS, "omen", "ram")
    table.order("muster")
    table.play("buy Omen", "discard Levy", "unseen", "discard Feint")
    hands = over_worlds(table, B, lambda: frozenset(table.hand()))
    assert frozenset.intersection(*hands) == {"omen"}
    assert "ram" not in frozenset.union(*hands) and len(frozenset.union(*hands)) > 20
    assert {len(hand & table.data["starting_tactics"].keys()) for hand in hands} == {3}


def test_a_starting_tactic_that_rivals_know_is_gone_stays_gone():
    table = Table()
    table.grant(A, "tactics", "omen", "ram", "stakes")
    table.play("discard Levy", "discard Feint", "discard Relief")
    table.own(A, jerusalem=9)
    while table.players[A].hand.sizes[Deck.STARTING_TACTICS]:
        table.own(B, acre=1, antioch=1)
        table.own(A, jerusalem=9)
        table.attack("acre", 1)
        table.manoeuvre()
        table.manoeuvre(card="Harry" if table.logged("starting_tactic_played")[1:] else "Charge")
        table.fight_on()
    table.grant(A, "tactics", "knights")
    table.play("discard Harry")
    hands = over_worlds(table, B, lambda: frozenset(table.hand()), 20)
    assert frozenset.union(*hands) - frozenset.intersection(*hands) == {"charge", "harry"}


def test_a_revealed_bishop_is_remembered_and_the_others_follow_the_supply():
    table = Table()
    table.ordain(A, antioch=[2], homs=[1])
    table.income()
    table.resolve_chance()
    table.effect("move_bishop")
    table.play("in Antioch to Latakia")
    worlds = over_worlds(table, D, lambda: tuple(table.bishops()), 600)
    rest = (("jerusalem", 1), ("latakia", 2))
    assert worlds.keys() == {(("homs", 1), *rest), (("homs", 2), *rest)}
    # Of the 6 pieces that have not been seen, 2 are of level 2.
    assert abs(worlds[("homs", 2), *rest] - 200) < 4 * (600 * 1 / 3 * 2 / 3) ** 0.5


def test_rivals_cannot_tell_which_level_was_trained():
    views = set()
    for level in (1, 2):
        table = Table()
        table.effect("train_bishop")
        table.play(f"level-{level}")
        views.add((bytes(as_seen(table, A)), bytes(as_seen(table, B))))
    assert [len(set(seen)) for seen in zip(*views, strict=True)] == [2, 1]


def test_mid_battle_each_commander_knows_only_their_own_cards():
    table = Table()
    table.attack("acre", 3)
    table.manoeuvre()
    table.manoeuvre(card="Charge")

    def saracens():
        side = table.fight.armies[Side.DEFENDER]
        return side.saracen_hand, side.covers

    def cover():
        return table.fight.armies[Side.ATTACKER].covers

    assert list(over_worlds(table, C, saracens, 5)) == [saracens()]
    assert list(over_worlds(table, A, cover, 5)) == [cover()]
    played = table.fight.armies[Side.DEFENDER].played
    for seat in (A, B):
        worlds = over_worlds(table, seat, saracens, 40)
        assert len(worlds) > 30 and all(hand & played for hand, _ in worlds)
    unplayed = table.players[A].hand.tactics - table.fight.armies[Side.ATTACKER].played
    assert sum(over_worlds(table, C, cover, 40)) == unplayed


def test_a_window_opens_whatever_the_hand_holds():
    table = Table(2)
    table.hand_rescripts(A, "anathema")
    table.plan("build", "muster", "pray", "march")
    assert table.offered() == ["play no card"]


def test_the_position_is_told_without_a_rivals_secrets():
    table = printed()
    table.resolve_chance()
    table.hand_rescripts(A, "tithe")
    table.ordain(A, homs=[2])
    bull = table.data.name("bulls", table.players[A].bull)
    for seat in (A, B):
        told = table.game.translation.tell_state(as_seen(table, seat), table.rules)
        assert {word in told for word in (bull, "Tithe (", "level-2 bishop")} == {seat == A}
        assert "level-1 bishop in Homs" not in told


def test_of_two_starting_tactics_seen_one_discard_leaves_at_least_one():
    table = Table()
    table.grant(A, "tactics", "omen")
    table.play("discard Levy")
    for card in ("charge", "feint"):
        table.rule("show_tactic", A, FIRST_STARTER + table.row("starting_tactics", card))
    table.grant(A, "tactics", "ram")
    table.play("discard Harry")
    hands = over_worlds(table, B, lambda: frozenset(table.hand() - {"omen", "ram"}))
    # Of the 10 sets of three, only the one with neither card is ruled out.
    assert len(hands) == 9 and all(hand & {"charge", "feint"} for hand in hands)


def test_a_card_held_over_a_reshuffle_is_none_of_those_shuffled():
    table = Table()
    table.hand_rescripts(A, "tithe")
    table.hand_rescripts(C, "charter")
    pile = table.table.decks[Deck.RESCRIPTS]
    held = sum(player.hand.secret[Deck.RESCRIPTS] for player in table.players)
    pile.unseen, pile.returned = held, pile.unseen ^ held
    table.effect("rescript", seat=A)
    hands = over_worlds(table, B, lambda: frozenset(table.rescripts(A)))
    assert {len(hand & {"tithe", "charter"}) for hand in hands} == {1} and len(hands) > 20


def test_a_card_that_turns_up_bishops_waits_for_chance():
    table = Table(2)
    table.hand_rescripts(A, "peters_pence")
    table.plan("build", "muster", "pray", "march")
    table.play("play Peter", resolve_chance=False)
    assert table.mover == CHANCE
    table.resolve_chance()
    assert table.players[A].coins == 5
