"""What a match's first bot chooses, when it has the choice."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from simkit.kernel.primitives import view
from simkit.kernel.records import shape_of

from .driver_records import CHOICE_COUNTS_SIZE, KIND_COUNTS_SIZE, ChoiceCounts, KindCounts
from .match import Match, buffer
from .series import play_deals

Counted = Counter[tuple[str, str, str]]
"""By a kind, an item or nothing, and a field of `Use`. Or by two kinds and `BESIDE`."""
BESIDE = "beside"
_FIELDS = ("offered", "taken", "moves")


def count_choices(match: Match, deals: range, stopped: Callable[[], bool]) -> Counted:
    kinds, items = match.selectable.kinds, match.selectable.items
    highest = max(kinds.values())
    room = buffer(CHOICE_COUNTS_SIZE + (highest + 1) * KIND_COUNTS_SIZE)
    view(ChoiceCounts, room.ctypes.data).kinds = highest + 1
    played = play_deals(match, deals, False, lambda *_: not stopped(), room.ctypes.data)
    if played.crash:
        raise played.crash
    counts, found = room[CHOICE_COUNTS_SIZE:].view(shape_of(KindCounts).dtype), Counted()
    names = {place: name for name, place in items.items()}
    for kind, number in kinds.items():
        own = counts[number]
        places = zip(*np.nonzero(own["items"]["offered"]), strict=True)
        uses = {"": own["own"]} | {names[at]: own["items"][at] for at in places if at in names}
        found.update({(kind, item, key): int(uses[item][key]) for item in uses for key in _FIELDS})
        found.update({(kind, other, BESIDE): int(own["beside"][kinds[other]]) for other in kinds})
    return +found
