"""One seat is granted each item, or forbidden it."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from simkit.bots.restrict import Selectable
from simkit.data.dataset import DataSet
from simkit.kernel.game import contest_of
from simkit.schema.errors import BadInput, naming
from simkit.studies.study import GRANTED, Study, VariantRequest
from simkit.studies.varying import require_few

from .options import CONTROL, FORBID, GRANT, CardsOptions


class CardsStudy(Study[CardsOptions]):
    is_detailed = True

    def variants(self) -> Iterator[VariantRequest]:
        options, (bot, *others) = self.options, dict.fromkeys(self.options.bots)
        if options.samples and not options.pairs:
            raise BadInput("--samples chooses among pairs, so it needs --pairs.")
        if others:
            raise BadInput("cards plays one bot in every seat, so that only the item differs.")
        items = self._chosen_items()
        tried: list[tuple[str, ...]] = [(item,) for item in items]
        if options.pairs:
            pairs = list(combinations(items, 2))
            if 0 < options.samples < len(pairs):
                pairs = sorted(Random(options.seed).sample(pairs, options.samples))
            require_few(len(pairs), "Choose some with --items, or use --samples N.")
            tried += pairs
        yield self.base
        contest = contest_of(self.loaded.game)
        if alone := [count for count in options.players if not contest.at(count).has_rivals]:
            # The base has fewer seatings, and so other deals, whose luck would not cancel.
            yield VariantRequest(
                CONTROL, (bot + GRANTED, bot), players=alone, summary=True, lone=True
            )
        experiments = (GRANT, FORBID) if options.experiment == "both" else (options.experiment,)
        for experiment in experiments:
            for some in tried:
                marked = bot + (GRANTED if experiment == GRANT else f":forbid={'+'.join(some)}")
                name, grants = f"{experiment} {' + '.join(some)}", some * (experiment == GRANT)
                point = (experiment, *some)
                yield VariantRequest(
                    name, (marked, bot), summary=True, lone=True, point=point, grants=grants
                )

    def _chosen_items(self) -> list[str]:
        selectable = self.catalog.selectable
        groups = tuple(f"{group.word}." for group, how in self.loaded.game.items.items() if how)
        if not groups:
            raise BadInput(
                f"{self.loaded.game.title} has no cards or other items to measure. For that, its "
                "rules need a grant, which says how a player is given one."
            )
        chosen: list[str] = []
        for typed in self.options.items:
            group = [item for item in selectable.items if item.startswith(f"{typed.lower()}.")]
            with naming("--items"):
                try:
                    chosen += group or [selectable.item(typed)]
                except BadInput:
                    if typed.lower() not in selectable.kinds:
                        raise
                    raise BadInput(
                        f"{typed} is a kind of action. Name an item, or its table."
                    ) from None
        for item in (one for one in chosen if not one.startswith(groups)):
            raise BadInput(f"--items: the game has no grant that gives {item} to a player.")
        granted = [item for item in selectable.items if item.startswith(groups)]
        return [item for item in granted if item in chosen or not chosen]

    def playable_on(self, own: Sequence[VariantRequest], data: DataSet) -> list[VariantRequest]:
        """An item that a set lacks is not tried there."""
        items = Selectable(self.loaded.game, data.data).items
        return [one for one in own if all(item in items for item in one.point[1:])]


STUDY = CardsStudy
