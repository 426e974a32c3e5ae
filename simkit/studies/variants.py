"""The variants that a ladder and a tournament play."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

from simkit.bots.definitions import RANDOM, BotShelf
from simkit.components.changes import Change
from simkit.play.planning import VariantRequest
from simkit.schema.errors import BadInput

MAX_VARIANTS = 10_000


def ladder_variants(base: VariantRequest, shelf: BotShelf) -> list[VariantRequest]:
    """The run itself, then each rung above random that it is not."""
    own = set(base.bots or [shelf.default()])
    rungs = [bot for bot in shelf.ladder() if bot != RANDOM.name]
    if len(rungs) < 2:
        raise BadInput(
            "--ladder needs a trained bot. Make one with `simkit train`, and put its trained.json "
            "in the game's folder under strategies."
        )
    return [base, *(replace(base, name=bot, bots=[bot]) for bot in rungs if {bot} != own)]


def tournament_variants(
    bots: Sequence[str], counts: Sequence[int], changes: Sequence[Change]
) -> list[VariantRequest]:
    """Every way to fill the table with at least two of the bots."""
    if len(set(bots)) < max(len(bots), 2):
        raise BadInput("A tournament needs two or more bots, each named once in --bots.")
    if min(counts) < 2:
        raise BadInput("A tournament needs two or more players.")
    mixes = sum(math.comb(len(bots) + players - 1, players) - len(bots) for players in counts)
    if mixes > MAX_VARIANTS:
        raise BadInput(f"{len(bots)} bots make {mixes:,} mixes, and {MAX_VARIANTS:,} is the most.")
    return [
        VariantRequest(",".join(mix), changes, mix, players=[players])
        for players in counts
        for mix in combinations_with_replacement(bots, players)
        if len(set(mix)) > 1
    ]
