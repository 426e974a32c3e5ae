"""Checked mode notices a corrupt state, and whole games keep what no single state shows."""

from functools import cache, partial

import pytest

from simkit.data.changes import apply_changes
from simkit.engine.stepping import SteppedGame
from simkit.games.nova_era.rules.vocabulary import DieColour
from simkit.schema.changes import parse_changes
from simkit.verify.soundness import play_checked
from simkit.verify.subject import Subject, play
from tests.games.nova_era.logs import columns, logged
from tests.games.nova_era.table import A, B, printed
from tests.support import shipped


def in_play():
    game = printed(2, seed=1)
    game.step()
    game.play_first("pick zone", "pick zone", "enlist")
    game.check_invariants()
    return game


def fault(rule, words, corrupt):
    return pytest.param(corrupt, f"{rule}: .*{words}", id=words)


def put(holder, **fields):
    for name, value in fields.items():
        setattr(holder, name, value)


def enlisted(game):
    """The second seat's personality."""
    return game.players[B].tableau[0]


def seen(game, key, **fields):
    put(game.cards[key], is_seen=True, **fields)
    return [key]


def with_no_dice_out(game):
    put(game.board, bag=[3] * 5, to_act=None)
    for player in game.players:
        player.dice = []


def with_an_old_personality(game):
    game.players[A].tableau = seen(game, "napoleon", owner=A)


@pytest.mark.rules("NE-I1", "NE-I2", "NE-I3", "NE-I4", "NE-I5", "NE-I6", "NE-I7", "NE-I9")
@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        fault("NE-I1", "astray", lambda game: put(game.board, bag=[9])),
        fault("NE-I1", "no such face", lambda game: put(game.players[A], dice=[(0, 7)])),
        fault("NE-I1", "too many", lambda game: put(game.players[A], dice=[(0, 1)] * 4)),
        fault("NE-I1", "out of the bag", lambda game: put(game.board, to_act=None)),
        fault("NE-I2", "exactly one", lambda game: put(game.players[A], hand=game.shown()[:1])),
        fault("NE-I2", "one place", lambda game: put(game.cards[game.shown()[0]], is_seen=False)),
        fault("NE-I2", "missing", lambda game: put(game.cards["tanks"], owner=A)),
        fault("NE-I2", "two places", lambda game: put(game.cards[game.hand()[0]], is_seen=True)),
        fault("NE-I2", "miscounted", lambda game: put(game.players[A], is_immune=[True])),
        fault("NE-I2", "a hand is", lambda game: put(game.players[A], start_size=1)),
        fault("NE-I2", "elsewhere", lambda game: put(enlisted(game), owner=A)),
        fault("NE-I2", "in a hand", lambda game: put(game.players[A], hand=seen(game, "napoleon"))),
        fault("NE-I3", "negative", lambda game: put(game.players[A], score=-1)),
        fault("NE-I3", "owed", lambda game: put(game.players[A], resources=[-1])),
        fault("NE-I4", "off its track", lambda game: put(game.players[A], unrest=10)),
        fault("NE-I5", "off its track", lambda game: put(game.board, track=[0, 11])),
        fault("NE-I6", "one action for each die", with_no_dice_out),
        fault("NE-I7", "offer has", lambda game: put(game.board, offer=game.offer() * 2)),
        fault("NE-I7", "wrong deck", lambda game: put(game.board, offer=seen(game, "napoleon"))),
        fault("NE-I7", "not the card's", lambda game: put(enlisted(game), played_as=0)),
        fault("NE-I7", "outlived", with_an_old_personality),
        fault("NE-I7", "grown", lambda game: put(game.board, display=[game.shown()[:5]])),
        fault("NE-I9", "wrong seat", lambda game: put(game.board, first=1)),
        fault("NE-I9", "no such round", lambda game: put(game.board, round=4)),
        fault("NE-I9", "too short", lambda game: put(game.board, scorings=3)),
        fault("NE-I9", "scored once", lambda game: put(game.board, scorings=1)),
    ],
)
def test_a_corrupt_state_is_noticed(corrupt, message):
    game = in_play()
    corrupt(game)
    with pytest.raises(AssertionError, match=message):
        game.check_invariants()


@pytest.mark.rules("NE-I5")
@pytest.mark.parametrize(
    ("track", "message"), [([10], "a disaster was left"), ([0, 0, 0, 0, 1], "was not reset")]
)
def test_a_marker_left_from_an_earlier_round_is_noticed(track, message):
    game = printed(2)
    game.board.track = track
    with pytest.raises(AssertionError, match=f"NE-I5: .*{message}"):
        game.check_invariants()


@cache
def whole_games(players):
    subject = Subject(shipped("nova-era"), players)
    match = subject.match(subject.mixed_bots, checked=True)
    played = play(match, range(200))
    return match, played, columns(match, played)


def summed(ledger, prefix):
    return sum(values for name, values in ledger.items() if name.startswith(prefix))


@pytest.mark.rules("NE-I3", "NE-I4", "NE-I6", "NE-I8", "NE-I9")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_ledger_adds_up(players):
    match, played, ledger = whole_games(players)
    scores = played.outcomes["ranking"]["standings"]["score"][:, :players]
    assert (summed(ledger, "points_") == scores).all() and (summed(ledger, "era_") == scores).all()
    assert (
        ledger["resources_gained"] - ledger["resources_spent"] == ledger["resources_left"]
    ).all()
    unrest = ledger["unrest_gained"] - ledger["unrest_shed"] - 10 * ledger["civil_wars"]
    assert (unrest == ledger["final_unrest"]).all() and ledger["drops"].max() <= 9
    assert (summed(ledger, "actions_") == 27 - ledger["dark_age_rounds"]).all()
    assert (summed(ledger, "dice_") == 27).all()
    for era in (1, 2, 3):
        variety, majority = ledger[f"era_{era}_variety"], ledger[f"era_{era}_majority"]
        assert variety.max() <= 5 and majority.sum(axis=1).max() <= 5
        assert (majority <= variety).all()
    track = logged(match, played, "score")
    assert set(track["subject"]) == set(range(1, 10))
    assert (track["amount"][track["subject"] == 9] == scores.ravel()).all()
    assert (played.outcomes["ranking"]["winners"] >= 1).all()


def test_no_card_is_taken_more_often_than_it_is_offered():
    match, played, _ = whole_games(4)
    offered, taken = (
        [(game, card) for game, card in logged(match, played, name)[["game", "subject"]].tolist()]
        for name in ("card_offered", "card_taken")
    )
    assert len(set(offered)) == len(offered) and len(set(taken)) == len(taken)
    assert set(taken) < set(offered)


def cards_of(game):
    """The colour of each card in play, and every card in play, in a hand or on the table."""
    played = {int(card): card.played_as for player in game.players for card in player.tableau}
    piles = [*game.display, game.offer, *(player.hand for player in game.players)]
    return played, {*played, *(int(card) for pile in piles for card in pile)}


@pytest.mark.rules("NE-I2", "NE-I4", "NE-I5", "NE-I7", "NE-12")
@pytest.mark.parametrize("index", range(3))
def test_what_holds_from_one_state_to_the_next(index):
    subject = Subject(shipped("nova-era"), 3)
    match = subject.match(subject.mixed_bots)
    view = partial(match.setting.translation.table, rules=match.setting.rules)
    gone = set()
    for step in SteppedGame(match, index).steps():
        before, after = view(step.before), view(step.after)
        (old_colours, was), (colours, now) = cards_of(before), cards_of(after)
        gone |= was - now
        assert not gone & now
        assert all(old_colours.get(card, colour) == colour for card, colour in colours.items())
        if before.era == after.era:
            assert after.track[DieColour.BLACK] >= before.track[DieColour.BLACK]
            assert set(after.offer) <= set(before.offer)
            for old, new in zip(before.display, after.display, strict=True):
                assert new[::-1] == old[::-1][: len(new)]
        for old, new in zip(before.players, after.players, strict=True):
            if before.round == after.round:
                assert before.have_picked <= after.have_picked
                assert old.has_produced <= new.has_produced
            assert old.has_dropped <= new.has_dropped or not new.picked
    assert gone


@pytest.mark.parametrize(
    "changes",
    [
        ["eras=2"],
        ["start.cards_dealt=3", "order.spend_reversed=false", "dark_age.resets=never"],
        ["effects_damage_personalities=false", "layout.four.columns=8", "unrest.zone_start=4"],
    ],
    ids=" ".join,
)
def test_variants_play_soundly(changes):
    subject = Subject(shipped("nova-era"), 4)
    assert play_checked(
        subject.with_data(apply_changes(subject.dataset, parse_changes(changes))), 400
    )
