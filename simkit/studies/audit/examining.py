"""Plans the tests that an edition's checks want, and more games where they are still open."""

import math
from collections.abc import Sequence

from . import learning
from .answer import Audit
from .desk import Desk
from .flaws import MOST_LOOKS, Check, Flaw
from .record import PLAIN, RANDOM, RESPONSE, SKILL, Attempt, Edition, How, Test
from .surveying import survey

_FIRST_PLAIN, _FIRST_OTHERS, _A_ROUND = 0.2, 0.35, 0.6
"""Shares of the games that an edition has left."""
_FEWEST, _MOST_AT_FIRST, _MOST_PLAIN_AT_FIRST, _MOST = 60, 2000, 12_000, 200_000
_AIMLESS_AT_FIRST = 200
"""Random play needs few games, and some of them may be endless."""
_TO_RULE_OUT_STALLS = 400
"""Endless games are slow, so they leave a budget of few games. Mended ones are quick."""
_ERRORS_TO_BE_SURE, _ERRORS_TO_BE_FINE = 3.6, 2
_LEAST_GROWTH, _MOST_GROWTH = 1.5, 5
_FIRST_KINDS, _PRIORITY = ("seat", "start", "stall", "difficulty"), 5


def examine(desk: Desk, edition: Edition) -> bool:
    """Says whether it has changed the plan."""
    steps = (_plan_plain_play, _survey, _plan_tests, _plan_learning, _sharpen)
    return any(step(desk, edition) for step in steps)


def _left(desk: Desk, edition: Edition) -> int:
    return max(edition.spent_by - desk.spent, 0)


def _within(games: float, most: int) -> int:
    return min(max(round(games), _FEWEST), most)


def _plan_plain_play(desk: Desk, edition: Edition) -> bool:
    counts = [one for one in desk.options.players if not desk.is_planned(edition, PLAIN, one)]
    games = _left(desk, edition) * _FIRST_PLAIN / max(len(counts), 1)
    attempt = desk.record.attempt_of(edition)
    if attempt and attempt.aim.flaw == Flaw.STALL.name:
        games = max(games, _TO_RULE_OUT_STALLS)
    for count in counts:
        desk.plan(edition, PLAIN, count, _within(games, _MOST_PLAIN_AT_FIRST))
    return bool(counts)


def _survey(desk: Desk, edition: Edition) -> bool:
    known = len(desk.record.surveys)
    for count in edition.counts:
        for test in (PLAIN, RESPONSE):
            part, look = desk.part(edition.variant(test), count), desk.audit.look(edition, count)
            if part and part.deals and not look.survey(test):
                desk.record.surveys.append(survey(desk, part))
    return known < len(desk.record.surveys)


def _wanted(desk: Desk, edition: Edition) -> dict[tuple[Test, int], Check]:
    """Each with the check that matters most among those that want it."""
    checks = sorted(desk.audit.checks(edition), key=lambda one: one.matters)
    return {
        (test, check.players): check
        for check in checks
        for test in (check.test, *check.wants)
        if not desk.is_planned(edition, test, check.players)
    }


def _plan_tests(desk: Desk, edition: Edition) -> bool:
    wanted = sorted(pair for pair in _wanted(desk, edition) if not pair[0].needs_learning)
    games = _within(_left(desk, edition) * _FIRST_OTHERS / max(len(wanted), 1), _MOST_AT_FIRST)
    for test, count in sorted(wanted, key=lambda pair: pair[1]):  # A count's bots share tables.
        desk.plan(edition, test, count, _AIMLESS_AT_FIRST if test in (RANDOM, SKILL) else games)
    return bool(wanted)


def _plan_learning(desk: Desk, edition: Edition) -> bool:
    """A restricted bot relearns only for the likely problems that would matter most."""
    wanted = _wanted(desk, edition)
    relearned = edition.variant(Test(How.WITHOUT))
    done = sum(one.variant.startswith(relearned) for one in desk.manifest.parts)
    room = learning.RESTRICTED_A_COUNT * len(edition.counts) - done
    likely = [pair for pair, check in wanted.items() if pair[0] != RESPONSE and _is_likely(check)]
    if attempt := desk.record.attempt_of(edition):
        likely = [pair for pair in likely if _concerns(attempt, wanted[pair], desk.audit)]
    chosen = sorted(likely, key=lambda pair: -wanted[pair].matters)[:room]
    chosen += [pair for pair in wanted if pair[0] == RESPONSE]
    games = _within(_left(desk, edition) * _FIRST_OTHERS / max(2 * len(chosen), 1), _MOST_AT_FIRST)
    for test, count in chosen:
        desk.plan(edition, test, count, games, learning.bot_for_test(desk, edition, test, count))
    return bool(chosen)


def _is_likely(check: Check) -> bool:
    return bool(check.amount and check.amount.value - check.amount.error > check.limit)


def _sharpen(desk: Desk, edition: Edition) -> bool:
    """The checks that are cheapest to settle go first."""
    left, before = _left(desk, edition), desk.spent
    if edition.rounds + 1 >= MOST_LOOKS:
        return False
    sizes = {(one.variant, one.players): one.games for one in desk.manifest.parts}
    needs = []
    for check in _open(desk, edition):
        assert check.amount
        parts, growth = sorted(check.amount.noisiest()), _growth(check)
        cost = (growth - 1) * sum(sizes[one] for one in parts)
        needs.append((cost / _PRIORITY ** (check.flaw.kind in _FIRST_KINDS), growth, parts))
    allowed = left * (_A_ROUND if edition.rounds + 2 < MOST_LOOKS else 1)
    for _, growth, parts in sorted(needs):
        room = (allowed - (desk.spent - before)) / sum(sizes[one] for one in parts)
        if (growth := min(max(growth, _LEAST_GROWTH), _MOST_GROWTH, 1 + room)) >= _LEAST_GROWTH:
            for one in parts:
                desk.grow(*one, min(math.ceil(sizes[one] * growth), _MOST))
    edition.rounds += desk.spent > before
    return desk.spent > before


def _open(desk: Desk, edition: Edition) -> Sequence[Check]:
    attempt, audit = desk.record.attempt_of(edition), desk.audit
    checks = [one for one in audit.checks(edition) if one.amount and not one.amount.doubt]
    found = {one.aim for one in checks if one.result == "problem"}
    unclear = [one for one in checks if one.result == "unclear" and one.aim not in found]
    unclear = [one for one in unclear if not (one.wants and _is_likely(one))]
    return [one for one in unclear if not attempt or _concerns(attempt, one, audit)]


def _concerns(attempt: Attempt, check: Check, audit: Audit) -> bool:
    """A confirmation asks only about its problem, and about whatever seems to have gone wrong."""
    aim = attempt.aim
    if check.group == aim.group and (aim.group or check.flaw.name == aim.flaw):
        return True
    return _is_likely(check) and audit.has_grown(check)


def _growth(check: Check) -> float:
    """How many times its games would settle it, if it is within an error of where it seems."""
    assert check.amount
    value, error = check.amount.value, check.amount.error
    gaps = (value - check.limit) / _ERRORS_TO_BE_SURE, (check.ceiling - value) / _ERRORS_TO_BE_FINE
    return 1.2 * (error / max(*gaps, 1e-9)) ** 2
