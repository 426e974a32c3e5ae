"""Searches for the smallest change that mends a problem, and has it confirmed.

Each attempt starts from the last change that was confirmed, so all the fixes hold together.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from simkit.analysis import metrics
from simkit.analysis.tally import Metric
from simkit.data.changes import apply_changes
from simkit.data.rules import build_setting
from simkit.report.terminal import notice
from simkit.schema.changes import Change
from simkit.schema.errors import BadInput, WorkFailed

from . import learning
from .desk import Desk
from .examining import examine
from .flaws import Check, Flaw, result_of, worst
from .levers import Lever, asked_levers, likely_levers, nearest, suggested_levers
from .record import PLAIN, Attempt, Edition, How, Test
from .sentences import headline
from .surveying import survey
from .trials import Search, Settings, Trial

_MOST_ATTEMPTS, _TRIES_AT_ONE, _ROUNDS = 4, 2, 4
_AN_ATTEMPT = 0.5
"""The share of the games that are left."""
_SCREENING, _A_ROUND = 0.2, 0.1
"""Shares of an attempt's games. The rest confirm."""
_FEWEST, _SCREENED_WITH, _MOST_SCREENED, _MOST = 60, 250, 1500, 6000
_FEWEST_LEVERS, _MOST_LEVERS, _RACING = 4, 24, 4
_AIM, _AIM_OF_ITEMS, _WORTH_CONFIRMING = 0.6, 0.2, 1.5
"""In the flaw's limits."""
_MOST_STRETCH, _MOST_TIES = 1.35, 0.35
_BALANCED_AT_0 = (Flaw.STRONG_ITEM, Flaw.WEAK_ITEM, Flaw.DOMINANT_ACTION)
_OVERSHOOT = 0.15
"""How much going too far counts. It looks worse than it is, until the bots have relearned."""
_TWO_SIDED = (Flaw.UNFAIR_SEAT, Flaw.UNFAIR_START)


def mend(desk: Desk) -> bool:
    """Says whether it has changed the plan."""
    attempts = desk.record.attempts
    if not attempts or attempts[-1].is_over:
        return _open(desk)
    attempt = attempts[-1]
    if attempt.confirmation:
        edition = desk.record.editions[attempt.confirmation]
        attempt.is_over = not (examine(desk, edition) or _prolong(desk, attempt, edition))
    else:
        _Searching(desk, attempt).go_on()
    return True


def _prolong(desk: Desk, attempt: Attempt, edition: Edition) -> bool:
    """A change that seems to work gets the games that are left, before another is sought."""
    checks = desk.audit.aimed_at(attempt.aim, edition)
    seems_fine = all(one.amount and one.amount.value < one.ceiling for one in checks)
    if result_of(checks) != "unclear" or not seems_fine or edition.spent_by >= desk.manifest.games:
        return False
    edition.spent_by = desk.manifest.games
    return True


def _open(desk: Desk) -> bool:
    """At the worst problem that is left. A second try is by the bot that undid the first."""
    record, audit = desk.record, desk.audit
    parent = [record.editions[""], *audit.chain][-1]
    confirmations = sum(bool(one.confirmation) for one in record.attempts)
    if len(record.attempts) >= _MOST_ATTEMPTS or confirmations >= learning.CONFIRMATIONS:
        return False
    for problem in audit.problems:
        aim, earlier = problem.check.aim, problem.attempts
        if parent.name and audit.is_mended(aim, parent):
            continue
        tries = sum(one.aim[::2] == aim[::2] and not audit.holds(one) for one in record.attempts)
        undone = earlier[-1].confirmation if earlier else None
        if tries >= _TRIES_AT_ONE or (earlier and not (undone or earlier[-1].is_suggested)):
            continue
        bot = record.editions[undone].bot if undone else parent.bot
        is_suggested = not (earlier or desk.options.vary) and bool(
            suggested_levers(desk.data(parent), problem.check)
        )
        games = round(max(desk.manifest.games - desk.spent, 0) * _AN_ATTEMPT)
        record.attempts.append(Attempt(aim, parent.name, bot, games, desk.spent, is_suggested))
        notice(f"Looking for a fix. {headline(problem.check, audit)}")
        return True
    return False


class _Searching:
    def __init__(self, desk: Desk, attempt: Attempt) -> None:
        self._desk, self._attempt, self._audit = desk, attempt, desk.audit
        self._parent, self._players = desk.record.editions[attempt.parent], attempt.aim.players
        checks = self._audit.aimed_at(attempt.aim, desk.record.editions[""])
        self._check, self._data = worst(checks), desk.data(self._parent)
        most = attempt.games * _SCREENING / (2 * _SCREENED_WITH)
        self._levers = {one.key: one for one in self._likely(checks, most)}

    def _likely(self, checks: Sequence[Check], most: float) -> list[Lever]:
        desk, options = self._desk, self._desk.options
        if options.vary:
            return [*asked_levers(options.vary, desk.loaded.game, self._data, options.players)]
        if self._attempt.is_suggested:
            return suggested_levers(self._data, self._check)
        spread = self._audit.look(self._parent, self._players).spread
        levers = likely_levers(self._data, self._check, {one.subject for one in checks}, spread)
        return levers[: min(max(round(most), _FEWEST_LEVERS), _MOST_LEVERS)]

    @property
    def _tests(self) -> set[Test]:
        has_rivals = self._desk.manifest.sides(self._players).has_rivals
        own = self._check.guiding or [self._check.test]
        return {*own, *[PLAIN] * (self._check.test.how != How.LOGGED and not has_rivals)}

    def go_on(self) -> None:
        attempt = self._attempt
        attempt.rounds += 1
        if not attempt.trials:
            self._screen()
            return
        trials = [*filter(None, map(self._trial, attempt.trials))]
        if not trials or trials[0].settings:
            attempt.is_over = True
            return
        trials[0] = self._surest(trials[0])
        aim = _AIM_OF_ITEMS if self._check.flaw.kind == "item" else _AIM
        search = Search([*self._levers.values()][: attempt.levers], trials, aim)
        if attempt.rounds <= _ROUNDS and self._refine(search):
            return
        if search.is_met or attempt.levers == len(self._levers):
            self._choose(search)
        else:
            self._screen()

    def _surest(self, unchanged: Trial) -> Trial:
        """The games that found the problem often measure it better than the search's own."""
        is_alike = self._attempt.bot == self._parent.bot and not self._check.guiding
        found = self._trial(self._parent.name) if is_alike else None
        if (
            found
            and found.error < unchanged.error
            and found.misses.keys() == unchanged.misses.keys()
        ):
            return replace(unchanged, misses=found.misses, error=found.error)
        return unchanged

    def _screen(self) -> None:
        """First the levers that lie nearest to the problem, and the others only if those fail."""
        attempt, levers = self._attempt, [*self._levers.values()]
        new = (
            levers[attempt.levers :] if attempt.levers or attempt.is_suggested else nearest(levers)
        )
        attempt.levers, attempt.rounds = attempt.levers + len(new), 0
        each = [{lever.key: one} for lever in new for one in lever.first_settings]
        games = self._attempt.games * _SCREENING / (len(each) + 3) / len(self._tests)
        games = min(max(round(games), _FEWEST), _MOST_SCREENED)
        self._try({}, 3 * games)
        for settings in each:
            # An end that the game refuses, such as 0, gives way to a setting halfway there.
            ((key, end),) = settings.items()
            lever = self._levers[key]
            halfway = min(lever.changes, key=lambda one: abs(one - (end + lever.now) / 2))
            if not self._try(settings, games) and halfway not in lever.first_settings:
                self._try({key: halfway}, games)

    def _refine(self, search: Search) -> bool:
        """New settings, and more games for those that may be the best."""
        desk, before = self._desk, self._desk.spent
        is_last = self._attempt.rounds == _ROUNDS
        new = [] if is_last else search.next_settings()
        new = [one for one in new if len(one) == 1 or not self._attempt.is_suggested]
        hopeful = [
            one
            for one in search.ranked(-1)[:_RACING]
            if one.miss - 2 * one.error < _WORTH_CONFIRMING
        ]
        racing = [one for one in hopeful if one.error > _AIM / 4]
        allowed = self._attempt.games * _A_ROUND / len(self._tests)
        games = min(max(round(allowed / max(len(new) + 2 * len(racing), 1)), _FEWEST), _MOST)
        for settings in new:
            self._try(settings, min(games, _MOST_SCREENED * 2))
        for trial in racing:
            for test in sorted(self._tests):
                part = desk.part(desk.record.editions[trial.name].variant(test), self._players)
                assert part
                desk.grow(part.variant, self._players, part.games + 2 * games)
        return desk.spent > before

    def _try(self, settings: Settings, games: int) -> bool:
        """Says whether the game can be played so."""
        desk, attempt = self._desk, self._attempt
        changes = [self._levers[key].changes[one] for key, one in settings.items()]
        said = ", ".join(map(str, changes)) or "no change"
        name = f"search {len(desk.record.attempts)}, {said}"
        if name in desk.record.editions or (values := self._values(changes)) is None:
            return False
        distance = sum(self._levers[key].distance(one) for key, one in settings.items())
        edition = Edition(
            name, "trial", attempt.bot, values, attempt.parent, dict(settings), distance
        )
        desk.record.editions[name] = edition
        attempt.trials.append(name)
        for test in sorted(self._tests):
            learned = ""
            if test.needs_learning:  # The exploit that was found must stop working.
                part = desk.part(desk.record.editions[""].variant(test), self._players)
                learned = part.seatings[0][0] if part else ""
            desk.plan(edition, test, self._players, games, learned)
        if self._is_dropped(edition):
            return False
        part = desk.part(edition.variant(PLAIN), self._players)
        if part and self._check.flaw is Flaw.UNREACHED_ITEM:
            desk.record.surveys.append(survey(desk, part))
        return True

    def _is_dropped(self, edition: Edition) -> bool:
        return any(map(self._audit.look(edition, self._players).is_dropped, self._tests))

    def _values(self, changes: Sequence[Change]) -> dict[str, object] | None:
        """All that then differ from the present ones, if the game takes them at every count."""
        desk, ledger = self._desk, self._desk.manifest.ledger
        try:
            data = apply_changes(self._data, changes)
            for count in desk.loaded.game.players if changes else ():
                own = build_setting(desk.loaded.game, data, count).ledger.declarations
                if count in desk.options.players and ledger.joined(own) != ledger:
                    return None
        except (BadInput, WorkFailed):
            return None
        present = desk.present_data.values
        return {
            key: one.value for key, one in data.values.items() if one.value != present[key].value
        }

    def _trial(self, name: str) -> Trial | None:
        edition, flaw = self._desk.record.editions[name], self._check.flaw
        misses, errors = {}, []
        for check in self._audit.aimed_at(self._attempt.aim, edition):
            if (
                amount := check.guide or check.amount
            ) and check.is_preferring == self._check.is_preferring:
                is_behind = flaw in _TWO_SIDED and check.shown and check.shown.value < check.usual
                misses[check.subject] = amount.value / check.limit * (-1 if is_behind else 1)
                errors.append(amount.error / check.limit)
        if not misses or self._is_dropped(edition):
            return None
        if flaw not in _TWO_SIDED:  # Which subject is the worst may change.
            miss = max(misses.values())
            may_overshoot = flaw in _BALANCED_AT_0 and not self._attempt.is_suggested
            misses = {"": max(miss, -miss * _OVERSHOOT * may_overshoot)}
        own = misses, max(*errors, 1e-3), flaw in _TWO_SIDED, self._is_sound(edition)
        return Trial(name, edition.settings, edition.distance, *own)

    def _is_sound(self, edition: Edition) -> bool:
        """Much that mends a problem also spoils the game: it ends at once, or all is level."""
        audit, test = self._audit, max(self._tests)
        origin = self._desk.record.editions[self._attempt.trials[0]]
        tried = [
            self._desk.record.editions[one.confirmation]
            for one in self._desk.record.attempts
            if one.confirmation
        ]
        if any(one.values == edition.values for one in tried):
            return False

        def pair(metric: Metric) -> tuple[float, float]:
            levels = (
                audit.look(one, self._players).level(test, metric) for one in (origin, edition)
            )
            before, after = (one.value if one else 0 for one in levels)
            return before, after

        turns, ties, capped = map(pair, (metrics.TURNS, metrics.SHARED_WIN, metrics.CAPPED))
        is_of_length = self._check.flaw.kind in ("length", "stall", "difficulty")
        return (
            (is_of_length or max(turns) <= _MOST_STRETCH * min(turns))
            and ties[1] <= ties[0] + _MOST_TIES
            and capped[1] <= capped[0] + Flaw.STALL.ceiling
        )

    def _choose(self, search: Search) -> None:
        desk, attempt, ranked = self._desk, self._attempt, search.ranked()
        attempt.best = ranked[0].name if ranked else None
        most = math.inf if attempt.is_suggested else self._check.ceiling / self._check.limit
        if not (ranked and search.helps(ranked[0])) or ranked[0].miss - ranked[0].error > most:
            attempt.is_over = True
            return
        aim, number = attempt.aim, 1 + sum(bool(one.confirmation) for one in desk.record.attempts)
        alike = (one.check for one in self._audit.problems if one.check.aim[::2] == aim[::2])
        edition = replace(
            desk.record.editions[ranked[0].name],
            name=f"fix {number}",
            role="confirmation",
            bot=self._parent.bot,
            counts=tuple(sorted({one.players for one in alike if one.is_of_moves} | {aim.players})),
            spent_by=max(attempt.began_at + attempt.games, desk.spent + attempt.games // 3),
        )
        edition.bot = learning.bot_for_edition(desk, edition)
        desk.record.editions[edition.name], attempt.confirmation = edition, edition.name
