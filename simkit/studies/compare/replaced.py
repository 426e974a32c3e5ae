"""With `--changed-bots`: a bot's results, less those of the bot whose place it takes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from simkit.analysis import metrics
from simkit.analysis.contrast import Contrast
from simkit.analysis.estimate import Estimate
from simkit.analysis.evidence import Claim, Evidence
from simkit.analysis.levels import Level
from simkit.schema.findings import Key
from simkit.schema.manifest import Part, Variant
from simkit.schema.sides import SEAT, Sides

_Sum = tuple[list[tuple[float, Estimate]], float]
"""Weighted estimates, and a constant."""


@dataclass(frozen=True)
class Swap:
    before: Part
    after: Part
    old: str
    new: str

    @property
    def mixed(self) -> Part:
        """The table that has findings by bot."""
        return self.after if _is_mixed(self.after) else self.before

    @property
    def bot(self) -> str:
        """The one that names the differences."""
        return self.new if self.mixed is self.after else self.old


def swaps(evidence: Evidence, changed: Variant) -> Iterator[Swap]:
    """Of bots that only one variant tells apart, and that have just one counterpart."""
    sides = (
        [one for one in evidence.manifest.parts if one.variant == name]
        for name in (changed.against, changed.name)
    )
    for before, after in zip(*sides, strict=True):
        pairs = dict.fromkeys(zip(before.seatings[0], after.seatings[0], strict=True))
        own = [Swap(before, after, *pair) for pair in pairs]
        for swap in own:
            in_both = all(_is_mixed(one) and swap.bot in one.seatings[0] for one in (before, after))
            if _is_mixed(swap.mixed) and not in_both and [o.bot for o in own].count(swap.bot) == 1:
                yield swap


def swap_claims(evidence: Evidence, swap: Swap) -> Iterator[Claim]:
    by = (("players", swap.after.players), ("bot", swap.bot))
    sides = evidence.manifest.sides(swap.after.players)
    for (metric, slices), level in evidence.of(swap.mixed.variant).items():
        was, now = (
            _result(evidence.of(part.variant), part, metric, bot, swap, sides)
            if slices == by
            else None
            for part, bot in ((swap.before, swap.old), (swap.after, swap.new))
        )
        if not (was and now):
            continue
        terms = [*now[0], *((-weight, one) for weight, one in was[0])]
        if contrast := Contrast.of(terms, now[1] - was[1]):
            yield Claim(
                *(metric, swap.after.variant, level.finding.by, contrast),
                *(level.tolerance(evidence.manifest), level.finding.games, level.played),
                swap.before.variant,
            )


def _is_mixed(part: Part) -> bool:
    return len(set(part.seatings[0])) > 1


def _result(
    levels: Mapping[Key, Level], part: Part, metric: str, bot: str, swap: Swap, sides: Sides
) -> _Sum | None:
    """At a table of one bot, a player who takes every seat in turn does as the mean player does."""
    count, orders = ("players", part.players), swap.mixed.seatings
    slices: list[tuple[tuple[str, object], ...]] = [(count,)]
    if _is_mixed(part):
        slices = [(count, ("bot", bot))]
    elif len(orders) == 1:
        seats = (seat for seat, one in enumerate(orders[0], start=1) if one == swap.bot)
        if metric == metrics.WIN_SHARE.name:
            slices = [(count, (sides.key, sides.of_seats[seat - 1] + 1)) for seat in seats]
        else:
            slices = [(count, (SEAT, seat)) for seat in seats]
    elif metric == metrics.WIN_SHARE.name and (metrics.TURNS.name, (count,)) in levels:
        return [], sides.even
    found = [(1 / len(slices), one.estimate) for by in slices if (one := levels.get((metric, by)))]
    return (found, 0) if len(found) == len(slices) else None
