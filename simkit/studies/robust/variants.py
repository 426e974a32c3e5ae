"""Whole sets of stand-ins, and then each part of the data drawn again by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simkit.schema.manifest import BASE
from simkit.studies.study import Study, VariantRequest

from .answer import WHOLE_SET
from .options import RobustOptions


class RobustStudy(Study[RobustOptions]):
    sets = 0  # They are its own variants, and no repeats.

    def variants(self) -> Iterator[VariantRequest]:
        options, stand_ins = self.options, self.stand_in_sets
        sets = stand_ins.drawn_sets(max(options.sets, options.draws), options.seed)
        yield self.base
        parts = stand_ins.parts(sets[: options.draws])
        for keys, drawn in [(WHOLE_SET, sets[: options.sets]), *parts]:
            for number, one in enumerate(drawn, start=1):
                name = f"{keys} of " * (keys != WHOLE_SET) + f"set {number}"
                data = stand_ins.with_changes(one)
                yield replace(self.base, name=name, data=data, point=(keys,), against=BASE)

    def with_other_bots(self, own: Sequence[VariantRequest]) -> list[VariantRequest]:
        return super().with_other_bots([one for one in own if one.point in ((), (WHOLE_SET,))])


STUDY = RobustStudy
