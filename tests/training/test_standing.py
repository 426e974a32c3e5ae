from types import SimpleNamespace

import numpy as np

from simkit.training.standing import Standing


def test_a_bounty_grows_only_for_a_kind_of_move_that_is_seldom_taken():
    """Of 1,000 decisions: a neglected main action, a usual one, and a side action in fair use."""
    wiring = SimpleNamespace(named_rows={row: (row, None) for row in range(3)}, heads=range(3))
    course = SimpleNamespace(wiring=wiring)
    standing = Standing(course, SimpleNamespace(note=lambda *_: None))
    played = SimpleNamespace(
        course=course,
        tally={"steps": 1000, "surprises": 0, "moves": 1000},
        outcomes=np.zeros(10, [("capped", bool)]),
        offered=np.array([100, 100, 1000]),
        played=np.array([5, 50, 50]),
    )
    for _ in range(200):
        standing.note(played, 0)
        bounties = standing.bounties(floor=0.15, most=0.5)
    assert bounties.tolist() == [0.5, 0, 0]
