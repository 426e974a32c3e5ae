"""Reads the `priorities` and `[numbers]` of a bot's file."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import chain, count
from typing import Any

from simkit.data.sheets.text import slug, tidy
from simkit.schema.bots import BotDefinition, Priority, PriorityList
from simkit.schema.errors import BadInput, naming, unknown

from .bot_file import BotFile
from .conditions import Condition, require_short
from .priority_table import PASS, Vocabulary, entry_place, require_few
from .restrict import Selectable, as_id

MAX_NUMBER = 1_000_000

_MOST_NUMBERS = 1000
_ANY = "any"
_IF = re.compile(r"(?:^| )if\b", re.IGNORECASE)
_WHOLE = re.compile(r"-?\d+")
_NAME = re.compile(r"(?!(?:and|or|not|if)$)[^\W\d]\w*", re.IGNORECASE)


def with_priorities(
    base: BotDefinition, file: BotFile, words: Vocabulary, reserved: Collection[str]
) -> BotDefinition:
    """The file's entries go before those of its base. `reserved` are the names of other options."""
    earlier, options = base.priorities or PriorityList(), dict(base.options)
    by_kind = _by_kind(file.priorities, words.selectable)
    require_few(len(earlier.entries) + sum(map(len, by_kind.values())))
    _require_few_numbers(file.numbers)
    inherited = {*earlier.option_names}
    added = [name for name in file.numbers if name not in inherited]
    for name in added:
        if not _NAME.fullmatch(name):
            raise BadInput(f"numbers.{name} needs a name of letters, digits and _, such as late.")
        if name in reserved or words.is_taken(name):
            raise BadInput(f"numbers.{name} has the name of a feature, value or option. Rename it.")
    options |= {name: _number(f"numbers.{name}", one) for name, one in file.numbers.items()}

    entries, used = [], set()
    for kind, written in ((kind, tidy(one)) for kind, own in by_kind.items() for one in own):
        with naming(entry_place(written)):
            entry, literals = _entry(written, kind, words.selectable), {}
            if entry.condition:
                condition = Condition(entry.condition)
                used |= {*condition.names, *map(str.lower, condition.names)}
                taken = {*options, *reserved}
                free = (name for name in _names(entry) if name not in taken)
                literals = {next(free): _number("a number", one) for one in condition.literals}
        options |= literals
        _require_few_numbers(options)
        entries.append(replace(entry, literals=(*literals,)))
    listed = PriorityList(
        (*entries, *earlier.entries),
        (*filter(None, by_kind), *earlier.kinds),
        (*added, *earlier.numbers),
    )
    method = "priorities" if base.method == "random" else base.method
    bot = replace(base, method=method, options=options, priorities=listed)
    words.programs(bot)
    for name in (name for name in added if name not in used):
        known = f" {unknown('number', name, earlier.option_names)}" * bool(inherited)
        raise BadInput(f"no condition uses numbers.{name}.{known or ' Use it, or delete it.'}")
    return bot


def _require_few_numbers(numbers: Collection[str]) -> None:
    if len(numbers) > _MOST_NUMBERS:
        raise BadInput(f"a list can have {_MOST_NUMBERS:,} numbers, with those in its conditions.")


def _by_kind(written: Any, selectable: Selectable) -> dict[str | None, list[str]]:
    """A flat list is under no kind."""
    if written is None:
        return {}
    lists: dict[str | None, list[str]] = {}
    for key, own in written.items() if isinstance(written, Mapping) else [(None, written)]:
        place = "priorities" if key is None else f"priorities.{key}"
        if key is not None and as_id(key) not in selectable.kinds:
            if key in BotFile.model_fields:
                raise BadInput(f"{key} is below [priorities], among the kinds. Move it above.")
            raise BadInput(f"[priorities]: {unknown('kind of action', key, selectable.kinds)}")
        entries = [own] if isinstance(own, str) else own
        if not (isinstance(entries, list) and all(isinstance(one, str) for one in entries)):
            raise BadInput(f'{place} must be a list of entries in quotes: ["first", "second"].')
        lists.setdefault(key and as_id(key), []).extend(entries)
    if not any(lists) and not lists.get(None):
        raise BadInput("priorities is empty. List what the bot does, with its first choice first.")
    return lists


def _entry(written: str, kind: str | None, selectable: Selectable) -> Priority:
    require_short(written)
    move, *rest = (part.strip() for part in _IF.split(written, maxsplit=1))
    if not move:
        raise BadInput(f"it must begin with a kind of action, an item, or {_ANY}.")
    if rest == [""]:
        raise BadInput("a condition must follow if.")
    if re.search("[<>=]", move) and not rest:
        raise BadInput("write if before its condition.")
    entry = Priority(written, kind, condition="".join(rest))
    first, _, others = move.partition(" ")
    if as_id(first) in selectable.kinds and not _is_item(move, selectable, kind):
        if kind is None or as_id(first) == kind:
            entry, move = replace(entry, kind=as_id(first)), others or _ANY
        elif as_id(move) != PASS:
            raise BadInput(f"{first} is a kind of action, and this list is for {kind}.")
    if as_id(move) == PASS and PASS in selectable.kinds:
        return replace(entry, declines=True)
    if as_id(move) == _ANY:
        return entry
    if entry.kind and _WHOLE.fullmatch(move) and not _is_item(move, selectable, entry.kind):
        return replace(entry, argument=int(move))
    return replace(entry, item=selectable.item(move))


def _is_item(move: str, selectable: Selectable, kind: str | None) -> bool:
    """Such as Buy Out, beside the kind `buy`. In a flat list a kind's own name is the kind."""
    if as_id(move) == PASS or (kind is None and as_id(move) in selectable.kinds):
        return False
    try:
        return bool(selectable.item(move))
    except BadInput:
        return False


def _names(entry: Priority) -> Iterator[str]:
    """For the numbers in its condition: `duchy`, `duchy_2` and so on."""
    own = PASS if entry.declines else slug((entry.item or entry.kind or _ANY).rpartition(".")[2])
    return chain([own], (f"{own}_{number}" for number in count(2)))


def _number(place: str, value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) <= MAX_NUMBER or value % 1:
        raise BadInput(
            f"{place} must be a whole number from {-MAX_NUMBER:,} to {MAX_NUMBER:,}, not {value!r}."
        )
    return float(value)
