from pathlib import Path

import simkit

GAME = Path(__file__).parents[1]
SEATED = "traits.faction=[farmers, knights, scholars]"


def dealt(*changes: str) -> simkit.Position:
    position = simkit.Position(GAME, 3, [SEATED, "factions.*.head_start=0", *changes])
    position.resolve_chance()
    return position


def test_hands_pass_to_the_left_without_their_picks() -> None:
    position = dealt()
    hands = [player.hand for player in position.table.players]
    for hand in hands:
        position.play(f"pick {hand.pop()}")
    assert [player.hand for player in position.table.players] == [hands[2], *hands[:2]]


def test_four_lore_cards_are_six_pairs_and_a_tied_war_scores_nothing() -> None:
    only_scrolls = ("cards.*.copies=0", "cards.scroll.copies=12", "cards.scroll.points=1")
    position = dealt(*only_scrolls, "rounds=1", "hand_size=4", "factions.scholars.amount=2")
    position.play(*["Scroll"] * 12)
    assert position.scores() == [4, 4, 4 + 6 * 2]
