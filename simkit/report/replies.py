"""Yes, No, It depends or Cannot tell, for a question whose study file states a test."""

from collections.abc import Iterator, Mapping
from typing import Any

from simkit.analysis.replies import Repeats, Truth
from simkit.schema.selectors import FAIR_SEATS, is_fairness_goal

from . import phrases
from .claims import evenness, tested
from .document import Claim
from .naming import bot_name, metric_name, slice_words
from .results import Results

_WORDS = {True: "Yes", False: "No"}
_REPEATED = {"bot": "bots", "set": "sets of stand-ins"}
_SUBJECTS = {"players": "the number of players", "bot": "the bot", "set": "the stand-in values"}


def reply(results: Results) -> str:
    if not (found := results.analysis.reply):
        return ""
    if found.depends_on:
        said = f"It depends on {phrases.listed(_SUBJECTS[one] for one in found.depends_on)}."
        return " ".join(filter(None, (said, _split(found.by_count) or _split_of_bots(results))))
    if found.truth is None:
        return "Cannot tell."
    unsettled = [n for n, own in found.by_count.items() if own is None]
    if unsettled:
        settled = phrases.listed(str(n) for n in found.by_count if n not in unsettled)
        others = phrases.listed(map(str, unsettled))
        return f"{_WORDS[found.truth]}, with {settled} players. Cannot tell with {others}."
    return f"{_WORDS[found.truth]}."


def _split(truths: Mapping[Any, Truth]) -> str:
    yes, no = ([str(key) for key, own in truths.items() if own is truth] for truth in _WORDS)
    return (
        f"Yes with {phrases.listed(yes)}, and no with {phrases.listed(no)}." if yes and no else ""
    )


def _split_of_bots(results: Results) -> str:
    found, own = results.analysis.reply, results.question.bots[-1].partition(":")[0]
    assert found
    every = {own: found.by_count, **found.bots}
    for count in found.by_count:
        if said := _split({bot_name(bot): its[count] for bot, its in every.items()}):
            return f"With {results.count_name(count)}: " * (len(found.by_count) > 1) + said
    return ""


def agreement(results: Results) -> str:
    """Whether other bots, and other stand-ins, give a settled answer too."""
    found = results.analysis.reply
    if not found:
        return ""
    if all(one is None for one in found.by_count.values()):
        return "" if found.depends_on else _settled_by_others(found.bots)
    said = []
    for subject, repeats in (("bot", found.bots), ("set", found.sets)):
        agreeing = sum(bool(found.agrees(one)) for one in repeats.values())
        if repeats and subject not in found.depends_on:
            tried = f"{len(repeats) + 1} {_REPEATED[subject]}"
            said.append(
                f"The answer is the same with {tried}."
                if agreeing == len(repeats)
                else f"Of {tried}, {agreeing + 1} settle it, and none says otherwise."
                if agreeing
                else f"Of {tried}, only the first settles it."
            )
    differing = [bot for bot, own in found.weak_bots.items() if found.agrees(own) is False]
    if differing and "bot" not in found.depends_on:
        names = phrases.listed(map(bot_name, differing))
        said.append(f"It changes with skill: weaker play, by {names}, gives the opposite answer.")
    return " ".join(said)


def _settled_by_others(bots: Repeats) -> str:
    for truth, word in _WORDS.items():
        if names := [bot_name(bot) for bot, own in bots.items() if {*own.values()} == {truth}]:
            return f"With {phrases.listed(names)}, the answer is {word.lower()}."
    return ""


def grounds(results: Results) -> Iterator[Claim]:
    """For a test that is a goal. A finding that must move is told as a watched one."""
    found = results.analysis.reply
    if not found or found.test.move:
        return
    for players in dict.fromkeys(one.by["players"] for one in found.grounds):
        own = [one for one in found.grounds if one.by["players"] == players]
        if not is_fairness_goal(found.test.text):
            yield tested(results, own)
            continue
        (key,) = own[0].by.keys() - {"players"}
        subject = f"the win shares by {phrases.lower_first(metric_name(results, key))}"
        subject = f"the {key}s" if found.test.text == FAIR_SEATS else subject
        subject += " of the changed game" * results.focus.spec.compares
        own.sort(key=lambda one: one.key)
        yield evenness(
            results, subject, [(", ".join(slice_words(results, one.by)), one) for one in own]
        )
