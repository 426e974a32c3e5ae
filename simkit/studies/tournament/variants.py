"""Every way to fill the sides with at least two of the bots. A lone side has each in turn."""

import math
from collections.abc import Iterator
from itertools import combinations_with_replacement

from simkit.bots.catalog import TRAINED
from simkit.kernel.game import contest_of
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
        sides = {players: contest_of(self.loaded.game).at(players).count for players in counts}
        mixes = sum(math.comb(len(bots) + count - 1, count) - len(bots) for count in sides.values())
        require_few(mixes, "Each is a mix of the bots: name fewer.")
        if alone := [players for players in counts if sides[players] == 1]:
            yield from (VariantRequest(bot, [bot], players=alone) for bot in bots)
        for count in dict.fromkeys(sides.values()):
            own = [players for players in counts if sides[players] == count]
            for mix in combinations_with_replacement(bots, count):
                if len(set(mix)) > 1:
                    yield VariantRequest(",".join(mix), mix, players=own)


STUDY = TournamentStudy
