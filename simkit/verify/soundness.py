"""Checks that the rules hold together, on the shipped data and far from it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler import entries
from simkit.compiler.primitives import address_of
from simkit.compiler.routine import NO_ACTION
from simkit.data.changes import apply_changes
from simkit.data.dataset import DataSet
from simkit.data.fields import number_limits
from simkit.data.guessing import scaled
from simkit.data.rules import shape_at
from simkit.engine.narration import step_lines
from simkit.engine.series import Played
from simkit.engine.stepping import SteppedGame
from simkit.kernel import CHANCE, ActionInfo, fresh, unpack
from simkit.ledger.events import Event
from simkit.schema.changes import Change
from simkit.schema.errors import BadInput
from simkit.studies.stand_in_sets import StandInSets, draw_stand_ins

from .subject import Doubt, Fault, Scene, Subject, Trial, play, require, steps_of

CHECKED_GAMES = 2000
_NO_END = "it reached its cap on steps without ending, as an endless loop of moves would"
_DRAWN_SETS = 4
_MOST_EXTREMES = 60


def play_checked(subject: Subject, games: int, seed: int = 0) -> Counter[str]:
    """Play with invariants checked after each step. Gives how often each event met each item."""
    seen: Counter[str] = Counter()
    games = subject.afford(games)
    mixed = games // 20
    for bots, wanted in (([subject.random], games - mixed), (subject.mixed_bots, mixed)):
        match = subject.match(bots, seed, checked=True)
        for start in range(0, wanted, CHECKED_GAMES):
            played = play(match, range(start, min(start + CHECKED_GAMES, wanted)))
            _require_all(~played.outcomes["capped"], _NO_END, match, played)
            _check_ledgers(match, played)
            seen += _events(match, played)
    return seen


def _require_all(holds: NDArray[Any], fault: str, match: Trial, played: Played) -> None:
    """`holds` has a row for each game."""
    for row in np.nonzero(~holds)[0][:1]:
        require(False, fault, Scene(match, played.deals.start + int(row)))


def _check_ledgers(match: Trial, played: Played) -> None:
    capped = played.outcomes["capped"][:, None]
    points = np.zeros((len(capped), match.players), np.int64)
    for place in match.setting.ledger.places:
        column, values = place.column, place.read(played.ledgers, match.players)
        if column.kind == "score":
            points += values
            continue
        if column.kind != "measure":
            fault = f"the ledger's {column.name} is negative"
            _require_all(capped | (values >= 0), fault, match, played)
        if column.kind == "trait":
            known = capped | (values < len(column.values))
            _require_all(known, f"the trait {column.name} has no such value", match, played)
    scores = played.outcomes["ranking"]["standings"]["score"][:, : match.players]
    fault = "the ledger's score sources do not add up to the score"
    _require_all(capped | (points == scores), fault, match, played)


def _events(match: Trial, played: Played) -> Counter[str]:
    assert played.log is not None
    seen: Counter[str] = Counter()
    layout = match.setting.ledger
    for event in layout.declarations.all(Event):
        number = list(layout.channels).index(event.name)
        rows = played.log["subject"][played.log["channel"] == number]
        known = (rows >= 0) & (rows < len(event.items))
        require(known.all(), f"{event.name} was noted for an item that does not exist")
        counts = zip(event.items, np.bincount(rows).tolist(), strict=False)
        seen.update({f"{event.name}.{item}": times for item, times in counts})
    return seen


def plain_rules_play(subject: Subject) -> None:
    """Games play to their end as plain Python, with no error, overflow or broken invariant."""
    for bots, share in (([subject.random], 5), (subject.mixed_bots, 1)):
        match, seen = subject.match(bots, compiled=False, checked=True), 0
        for game in count():
            for played, _, _ in steps_of(match, game):  # noqa: B007
                seen += 1
            require(seen > game, "it is over before anything has happened", Scene(match, game))
            require(not played.outcome.capped, _NO_END, Scene(match, game))
            if seen >= share * subject.least_steps:
                break


def invariants_hold(subject: Subject) -> None:
    """Many games keep to the invariants, end, and have scores that the ledger accounts for."""
    play_checked(subject, CHECKED_GAMES)


def stand_ins_are_valid(subject: Subject) -> None:
    """The shipped set and drawn ones keep to the game's constraints, and play soundly."""
    seeds = range(_DRAWN_SETS if subject.dataset.stand_ins() and subject.game.draw_stand_ins else 0)
    drawn = [draw_stand_ins(subject.game, subject.dataset, seed) for seed in seeds]
    for dataset in [subject.dataset, *drawn]:
        for problem in subject.game.check_stand_ins(dataset.data):
            raise Fault(f"{problem.key}: {problem.cause}")
    for seed, dataset in enumerate(drawn):
        require(dataset.data != subject.dataset.data, "drawing stand-ins changed nothing")
        again = draw_stand_ins(subject.game, subject.dataset, seed)
        require(again.data == dataset.data, "one seed draws two sets of stand-ins")
        play_checked(subject.with_data(dataset), CHECKED_GAMES // _DRAWN_SETS)
    for dataset in () if drawn else _sets_that_simkit_draws(subject):
        try:
            play_checked(subject.with_data(dataset), CHECKED_GAMES // _DRAWN_SETS)
        except Fault as fault:
            changed = (one for one in dataset.stand_ins() if one not in subject.dataset.stand_ins())
            flags = " ".join(f"--set {Change(one.key, one.value)}" for one in changed)
            raise fault.within(f"with other stand-ins ({flags})") from fault


def _sets_that_simkit_draws(subject: Subject) -> list[DataSet]:
    sets = StandInSets(subject.loaded, subject.dataset, [], [subject.players])
    try:
        return sets.drawn_sets(_DRAWN_SETS, 0)
    except BadInput:  # There is nothing to draw, or `robust` will say what is in the way.
        return []


def extreme_values_play(subject: Subject) -> str | None:
    """Each end of each range, empty supplies included, is refused or plays soundly."""
    guessed = list(_guessed_extremes(subject))
    extremes = [(f"with --set {change}", [change]) for change in _extremes(subject)] + guessed
    for how, changes in Random(0).sample(extremes, min(len(extremes), _MOST_EXTREMES)):
        try:
            changed = subject.with_data(apply_changes(subject.dataset, changes))
            match = changed.match(checked=True)
        except BadInput:
            continue
        try:
            _check_ledgers(match, play(match, range(subject.afford(20))))
        except Fault as fault:
            raise fault.within(how) from fault
    return "Numbers with no range were tried at half and at double." if guessed else None


def _extremes(subject: Subject) -> Iterator[Change]:
    """A table's cells change a whole column at a time."""
    dataset = subject.dataset
    for key, entry in {dataset.column_key(key): one for key, one in dataset.values.items()}.items():
        whole = f"{key}.*" if isinstance(entry.value, list | dict) else key
        ends = (True, False) if isinstance(entry.value, bool) else entry.range or ()
        yield from (Change(whole, end) for end in ends)


def _guessed_extremes(subject: Subject) -> Iterator[tuple[str, list[Change]]]:
    """A derived number, such as a place in a layout, is not free to change."""
    dataset, columns = subject.dataset, defaultdict(list)
    for key, entry in dataset.values.items():
        if not entry.range and entry.provenance != "derived":
            columns[dataset.column_key(key)].append(entry)
    for (key, cells), doubled in product(columns.items(), (False, True)):
        shape = shape_at(subject.game, dataset, key)
        if fits := shape and number_limits(shape):
            pairs = ((one, scaled(one.value, fits, doubled)) for one in cells)
            changes = [Change(one.key, value) for one, value in pairs if value != one.value]
            if changes:
                more = " and so on" * (len(changes) > 1)
                how = f"with {key} {'doubled' if doubled else 'halved'}, since it has no range"
                yield f"{how} (--set {changes[0]}{more})", changes


def games_stop_at_the_cap(subject: Subject) -> None:
    """A game that is cut short is marked as having no result."""
    setting = replace(subject.setting, game=replace(subject.game, step_cap=1))
    code = subject.match().code
    match = Trial(setting, code, [subject.random] * subject.players, 0)
    require(play(match, range(3)).outcomes["capped"].all(), "a game ran past the cap unflagged")


def actions_are_well_formed(subject: Subject) -> None:
    """Legal moves are distinct, fit their declared sizes, and have words and items of their own."""
    game, setting, data = subject.game, subject.setting, subject.dataset.data
    sizes = {int(kind): (*shape, 1, 1, 1) for kind, shape in game.actions.items()}
    rows = {int(group): len(data[group.word]) for group in game.items}
    info = fresh(ActionInfo)
    for played, step, where in subject.positions(2):
        list(step_lines(played.match, step))
        # The slot's own list is as the bot narrowed it.
        actions = played.match.legal(step.before) if step.options else []
        words = [setting.tell_action(step.before, action) for action in actions]
        repeated = [word for word, times in Counter(words).items() if times > 1]
        require(not repeated, f"two legal moves both read {repeated[:1]}", where)
        for action, word in zip(actions, words, strict=True):
            kind, *arguments = unpack(action)
            require(kind in sizes, f"the kind of '{word}' is not in Game.actions", where)
            fits = all(one < size for one, size in zip(arguments, sizes[kind], strict=False))
            require(action >= 0 and fits, f"'{word}' is beyond the sizes in Game.actions", where)
            entries.action_info(played.match.bound.engine, address_of(step.before), action, info)
            for item in info.items[: info.item_count]:
                real = 0 <= item.row < rows.get(item.group, 0)
                require(real, f"'{word}' names no real item", where)


def positions_have_words(subject: Subject) -> None:
    """The position after every step can be put in words."""
    for _, step, _ in subject.positions(1):
        subject.setting.tell_state(step.after)


def count_actions(subject: Subject, games: int) -> Counter[str]:
    """How often each kind of action is played."""
    names = {int(kind): kind.word for kind in subject.game.actions}
    steps = (step for _, step, _ in subject.positions(games) if step.mover != CHANCE)
    return Counter(names[unpack(step.action)[0]] for step in steps)


def ledger_is_never_read(subject: Subject) -> None:
    """Look-ahead has no ledger, so a step must lead to the same state without one."""
    for played, step, where in subject.positions(3):
        state = played.match.after(step.before, NO_ACTION if step.mover == CHANCE else step.action)
        require(bytes(state) == bytes(step.after), "the state depends on the ledger", where)


_USUAL_GRANT = (
    "This is the extra copy that `simkit cards` would add. To use that command, give make_game a "
    "grant that suits your rules."
)


def grants_are_sound(subject: Subject) -> None:
    """Any item can be granted, to the first seat or the last."""
    plain = bytes(SteppedGame(subject.match(), 0).state)
    groups = [group for group, how in subject.game.items.items() if how]
    for group, seat in product(groups, {0, subject.players - 1}):
        for row, item in enumerate(subject.dataset.data[group.word]):
            match = subject.match(checked=True, grants=[(seat, group, row)])
            try:
                _check_ledgers(match, play(match, range(subject.afford(10))))
                require(bytes(SteppedGame(match, 0).state) != plain, "nothing changes")
            except Fault as fault:
                found = fault.within(f"granting {group.word}.{item} to seat {seat + 1}")
                if (own := subject.match().setting.translation) and not own.has_own_grant:
                    raise Doubt(f"{found} {_USUAL_GRANT}") from fault
                raise found from fault
