"""The base, and the changed variant that is set against it."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.schema.errors import BadInput
from simkit.schema.manifest import BASE, CHANGED
from simkit.studies.study import Study, VariantRequest

from .options import CompareOptions


class CompareStudy(Study[CompareOptions]):
    is_detailed = True

    def __init__(self, options: CompareOptions) -> None:
        if options.runs:
            raise BadInput("two stored runs are compared in a file of their own.")
        super().__init__(options)
        self._data, compared = self.loaded.changed(
            options.set, options.data, self.dataset, options.blank
        )
        self.options = self.options.but(set=compared)

    def variants(self) -> list[VariantRequest]:
        base, changes, bots = self.base, self.options.set, self.options.changed_bots
        if not (changes or bots):
            raise BadInput(
                "Say what to change, with --set, --data or --changed-bots, or give two runs."
            )
        changed = replace(base, name=CHANGED, changes=changes, data=self._data, against=BASE)
        return [base, replace(changed, bots=bots or base.bots)]

    def with_other_bots(self, own: Sequence[VariantRequest]) -> list[VariantRequest]:
        repeated = super().with_other_bots(own)
        if not self.options.set and repeated[0].bots == repeated[1].bots:
            flag = "--across" if self.options.across else "--ladder"
            raise BadInput(f"{flag} replaces the bots, which are all that this comparison changes.")
        return repeated


STUDY = CompareStudy
