"""Yes, No, It depends or Cannot tell, for a question whose study file states a test."""

from . import phrases
from .results import Results

_WORDS = {True: "Yes", False: "No"}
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
