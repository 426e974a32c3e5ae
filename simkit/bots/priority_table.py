"""From a priority list, which has only names, to its table for one set of data."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from simkit.compiler.binding import BoundGame
from simkit.kernel import Data, Game, fresh
from simkit.schema.bots import BotDefinition, Priority, PriorityList
from simkit.schema.errors import BadInput, naming, unknown

from .conditions import Condition, Step
from .priorities import (
    ACTS,
    ARGUMENTS,
    COVERED,
    LARGEST,
    MAX_PAGES,
    MAX_STEPS,
    PAGE_SIZE,
    PASSES,
    Operation,
    Priorities,
)
from .restrict import Selectable

PASS = "pass"
MAX_ENTRIES = PAGE_SIZE * MAX_PAGES
_SHOWN = 60


def entry_place(written: str) -> str:
    return f"the entry '{written[:_SHOWN]}{'...' * (len(written) > _SHOWN)}'"


def require_few(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise BadInput(f"it has {entries:,} entries, and a list can have {MAX_ENTRIES}.")


class Vocabulary:
    """What a list's names mean in one game, with one set of data."""

    def __init__(
        self, game: Game, data: Data, features: Mapping[str, int], selectable: Selectable
    ) -> None:
        self.selectable, self._data, self._features = selectable, data, features
        self.gains = [kind.word for kind in game.gains]
        self._arguments = {kind.word: sizes for kind, sizes in game.actions.items()}

    def is_taken(self, name: str) -> bool:
        return name in self._features or name in self._constants

    def programs(self, bot: BotDefinition, players: int = 0) -> list[list[Step]]:
        """Each entry's steps. It refuses a list that names what this data lacks."""
        listed, programs = bot.priorities or PriorityList(), []
        require_few(len(listed.entries))
        self.selectable.require(listed.kinds)
        meaning = partial(self._meaning, {one: bot.options[one] for one in listed.numbers}, players)
        for entry in listed.entries:
            with naming(entry_place(entry.written)):
                self.selectable.require(filter(None, [entry.kind, entry.item]))
                if entry.argument is not None:
                    self._require_argument(entry.kind or "", entry.argument)
                literals = [int(bot.options[name]) for name in entry.literals]
                text = entry.condition
                programs.append(Condition(text).resolved(meaning, literals) if text else [])
        if sum(map(len, programs)) > MAX_STEPS:
            raise BadInput(f"its conditions have over {MAX_STEPS:,} values and signs in all.")
        return programs

    def _require_argument(self, kind: str, argument: int) -> None:
        if kind in self.gains:
            raise BadInput(f"{kind} takes an item, so name that in place of {argument}.")
        if not (sizes := self._arguments.get(kind)):
            raise BadInput(f"a move of the kind {kind} has no number.")
        size = min(sizes[0], ARGUMENTS)
        if not 0 <= argument < size:
            raise BadInput(f"the number of {kind} is from 0 to {size - 1}, not {argument}.")

    def _meaning(self, numbers: Mapping[str, float], players: int, typed: str) -> Step:
        known = ChainMap({"players": players}, self._constants)
        for name in (typed, typed.lower()):
            if name in numbers:
                return Operation.NUMBER, int(numbers[name]), 0
            if name in self._features:
                return Operation.FEATURE, self._features[name], 0
            if name in known:
                return Operation.NUMBER, min(max(known[name], -LARGEST), LARGEST), 0
        raise unknown("feature or number", typed, {**numbers, **self._features, **known})

    @cached_property
    def _constants(self) -> dict[str, int]:
        return {**dict(_numbers_in(self._data, "")), "players": 0, "true": 1, "false": 0}


def _numbers_in(value: Any, key: str) -> Iterator[tuple[str, int]]:
    """Under the keys that `--set` takes."""
    if isinstance(value, int):
        yield key, int(value)
    elif isinstance(value, dict | list):
        for name, part in value.items() if isinstance(value, dict) else enumerate(value, start=1):
            yield from _numbers_in(part, f"{key}.{name}".removeprefix("."))


def priority_table(bot: BotDefinition, words: Vocabulary, bound: BoundGame) -> Priorities:
    assert bot.priorities
    table, listed, selectable = fresh(Priorities), bot.priorities, words.selectable
    table.page_count = max(-(-len(listed.entries) // PAGE_SIZE), 1)
    covered, used = set(listed.kinds), 0
    for place, program in enumerate(words.programs(bot, bound.rules.players)):
        entry, page = listed.entries[place], table.pages[place // PAGE_SIZE]
        bit, kinds = 1 << place % PAGE_SIZE, _kinds_of(entry, words)
        covered.update(kinds)
        for kind in kinds:
            (page.declining if entry.declines else page.of_kind)[selectable.kinds[kind]] |= bit
        if not entry.declines and entry.argument is None and (named := entry.item or entry.kind):
            selectable.fill(table.named, [named])
        if entry.item:
            group, row = selectable.items[entry.item]
            page.of_item[group][row] |= bit
        elif entry.argument is not None:
            page.of_argument[entry.argument] |= bit
        else:
            page.of_any_item |= bit

        read = [left for operation, left, _ in program if operation == Operation.FEATURE]
        table.reads_detail |= any(one >= bound.engine.plain_count for one in read)
        own = page.entries[place % PAGE_SIZE]
        own.first_step, own.step_count, own.reads_features = used, len(program), bool(read)
        for values in program:
            step, used = table.steps[used], used + 1
            step.operation, step.left, step.right = values
    for page in (table.pages[number] for number in range(table.page_count)):
        page.of_any_item |= PASSES | ACTS | COVERED
        for kind, number in selectable.kinds.items():
            page.of_kind[number] |= PASSES if kind == PASS else ACTS | COVERED * (kind in covered)
    return table


def _kinds_of(entry: Priority, words: Vocabulary) -> list[str]:
    if entry.kind:
        return [entry.kind]
    if entry.item and words.gains:
        return words.gains
    return [kind for kind in words.selectable.kinds if kind != PASS]
