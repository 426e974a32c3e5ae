"""An answer in the words that its study file gives, with the findings in their slots."""

from dataclasses import replace

from simkit.schema.selectors import SLOT

from . import phrases
from .document import Claim
from .results import Results

_MOST_LISTED = 6


def worded(results: Results, claim: Claim) -> Claim:
    """It stays as it is if it has nothing for some slot, as when no game was finished."""
    sentence, slots = results.question.says, _slots(results, claim)
    if not (sentence and slots and {*SLOT.findall(sentence)} <= slots.keys()):
        return claim
    said = phrases.upper_first(SLOT.sub(lambda found: slots[found[1]], sentence))
    return replace(
        claim,
        headline=said,
        evidence="",
        aside=f"{claim.test} {claim.aside}".strip(),
        is_worded=True,
    )


def _slots(results: Results, claim: Claim) -> dict[str, str]:
    if claim.slots.keys() & {"change"} or not (claim.rows and claim.stated):
        return dict(claim.slots)
    names = {one.key: name for name, one in claim.rows}
    ranked = sorted(claim.rows, key=lambda row: -row[1].estimate)
    (top, high), (bottom, low), first = ranked[0], ranked[-1], claim.stated[0]
    each = (
        f"{phrases.brief(one.estimate, results.is_share(one))} for {name}" for name, one in ranked
    )
    levels = {"value": first, "high": high, "low": low}
    return {
        **{slot: results.level_text(one) for slot, one in levels.items()},
        **{"name": names.get(first.key, ""), "top": top, "bottom": bottom},
        "each": phrases.some(each, _MOST_LISTED),
        **claim.slots,
    }
