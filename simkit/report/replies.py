"""Yes, No, It depends or Cannot tell, for a question whose study file states a test."""

from collections.abc import Iterator

from simkit.schema.selectors import FAIR_SEATS, is_fairness_goal

from . import phrases
from .claims import evenness, tested
from .document import Claim
from .naming import metric_name, slice_words
from .results import Results

_WORDS = {True: "Yes", False: "No"}
_MOST_SAID = 2
_SUBJECTS = {"players": "the number of players", "bot": "the bot", "set": "the stand-in values"}


def reply(results: Results) -> str:
    if not (found := results.analysis.reply):
        return ""
    if found.depends_on:
        said = f"It depends on {phrases.listed(_SUBJECTS[one] for one in found.depends_on)}."
        counts = {
            truth: [n for n, own in found.by_count.items() if own is truth] for truth in _WORDS
        }
        if all(counts.values()):
            yes, no = (phrases.listed(map(str, own)) for own in counts.values())
            said += f" Yes with {yes}, and no with {no}."
        return said
    if found.truth is None:
        return "Cannot tell."
    unsettled = [n for n, own in found.by_count.items() if own is None]
    if unsettled:
        settled = phrases.listed(str(n) for n in found.by_count if n not in unsettled)
        others = phrases.listed(map(str, unsettled))
        return f"{_WORDS[found.truth]}, with {settled} players. Cannot tell with {others}."
    return f"{_WORDS[found.truth]}."


def grounds(results: Results) -> Iterator[Claim]:
    """For a test that is a goal. A finding that must move is told as a watched one."""
    found = results.analysis.reply
    if not found or found.test.move:
        return
    for players in dict.fromkeys(one.by["players"] for one in found.grounds):
        own = [one for one in found.grounds if one.by["players"] == players]
        if not is_fairness_goal(found.test.text):
            yield from (tested(results, one) for one in own[:_MOST_SAID])
            continue
        (key,) = own[0].by.keys() - {"players"}
        subject = f"the win shares by {phrases.lower_first(metric_name(results, key))}"
        subject = f"the {key}s" if found.test.text == FAIR_SEATS else subject
        subject += " of the changed game" * results.focus.spec.compares
        own.sort(key=lambda one: one.key)
        yield evenness(
            results, subject, [(", ".join(slice_words(results, one.by)), one) for one in own]
        )
