"""Every way to fill the table with at least two of the bots."""

import math
from collections.abc import Iterator
from itertools import combinations_with_replacement

from simkit.bots.catalog import TRAINED
from simkit.schema.errors import BadInput
from simkit.studies.study import Study, VariantRequest
from simkit.studies.varying import require_few

from .options import TournamentOptions


class TournamentStudy(Study[TournamentOptions]):
    def default_bots(self) -> tuple[str, ...]:
        return tuple(bot for bot in self.catalog.ladder() if not bot.startswith(f"{TRAINED}-"))

    def variants(self) -> Iterator[VariantRequest]:
        bots, counts = self.options.bots, self.options.players
        if len(set(bots)) < max(len(bots), 2):
            raise BadInput("A tournament needs two or more bots, each named once in --bots.")
        if min(counts) < 2:
            raise BadInput("A tournament needs two or more players.")
        mixes = sum(math.comb(len(bots) + players - 1, players) - len(bots) for players in counts)
        require_few(mixes, "Each is a mix of the bots: name fewer.")
        for players in counts:
            for mix in combinations_with_replacement(bots, players):
                if len(set(mix)) > 1:
                    yield VariantRequest(",".join(mix), mix, players=[players])


STUDY = TournamentStudy
