"""Wording for replays and `simkit play`, from the names of fields and the words of choices."""

from collections import Counter
from typing import Any

from simkit import flow

from . import storage
from .actions import PASS, spaced
from .types import (
    AnyMove,
    Array,
    Id,
    List,
    Maybe,
    Member,
    Members,
    Phrase,
    Static,
    Struct,
    TheGame,
    Tuple,
    Type,
)
from .views import Views, cards_in


def words_for(views: Views, kind: Type, parts: list[Any]) -> str:
    """Of a value, from the numbers that it is made of."""
    if isinstance(kind, Static):
        return "none" if kind.value is None else str(kind.value)
    if isinstance(kind, Maybe):
        return words_for(views, kind.held, parts[:-1]) if parts[-1] else "none"
    if isinstance(kind, Tuple):
        rest, said = iter(parts), []
        for item in kind.items:
            said.append(words_for(views, item, [next(rest) for _ in item.reps]))
        return ("" if isinstance(kind, Phrase) else ", ").join(said)
    if isinstance(kind, AnyMove) and parts[0] != kind.none:
        return action_words(views, parts[0])
    if isinstance(kind, Id):
        kind = Member(kind.table)
    return _plain(views.value(kind, parts[0] if parts else None))


def _plain(value: Any) -> str:
    if isinstance(value, tuple):
        is_named_number = len(value) == 2 and type(value[1]) is int is not type(value[0])
        return " ".join(map(_plain, value)) if is_named_number else f"({_plain(list(value))})"
    if isinstance(value, list):
        return ", ".join(map(_plain, value)) or "none"
    if isinstance(value, flow.Words):
        return spaced(value.name)
    return (
        {None: "none", True: "yes", False: "no"}[value]
        if value is None or isinstance(value, bool)
        else str(value)
    )


def action_words(views: Views, action: int) -> str:
    kind = views.program.actions.kinds[action & 255]
    if kind.words == PASS and (waits := views.program.waits):
        site = waits.sites.get(views.state.progress.site, (None, None))[1]
        return getattr(site, "passing", "") or PASS
    if hasattr(kind.cls, "words"):
        game = views.value(TheGame(), None)
        move = views.value(AnyMove(frozenset(filter(None, [kind.cls]))), action)
        return str(move.words(game, game.players[max(views.state.progress.mover, 0)]))
    pairs = zip(kind.arguments, kind.numbers_in(action), strict=True)
    return kind.words.format(*(_told_apart(views, one.type, number) for one, number in pairs))


def _told_apart(views: Views, kind: Type, number: int) -> str:
    """Two rows may have one name."""
    words = words_for(views, kind, [number])
    names = views.names.get(kind.table.name, {}) if isinstance(kind, Member) else {}
    return f"{words} ({list(names)[number]})" if list(names.values()).count(words) > 1 else words


def counted(names: list[str]) -> str:
    return ", ".join(
        name if copies == 1 else f"{copies}{' x' * name[:1].isdigit()} {name}"
        for name, copies in Counter(names).items()
    )


def so_many(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"


def card_names(views: Views, pile: Struct) -> list[str]:
    return [*map(str, views.value(Members(storage.table_of(pile)), None))]


def _viewer(views: Views) -> int | None:
    """The seat whose view the state is, if it has been blanked for one."""
    players = views.state.table.players
    seats = [seat for seat, player in enumerate(players) if player._is_unblanked]
    return None if len(seats) == len(players) and (seats[1:] or views.state.seed) else seats[0]


def _pile_words(views: Views, kind: Struct, pile: Any, viewer: int | None) -> str:
    names, is_deck = card_names(views, kind), issubclass(kind.cls, flow.Deck)
    if not storage.is_secret(kind) or (
        not is_deck and (viewer is None or pile._viewers >> viewer & 1)
    ):
        cards = [names[card] for card in cards_in(pile)]
        return (", ".join(cards) if "_order" in kind.slots else counted(cards)) or "none"
    own = [one for seat, one in enumerate(getattr(pile, "_seats", ())) if viewer in (None, seat)]
    noted = zip(*(one.noted[: pile._laid] for one in own if hasattr(one, "noted")), strict=True)
    known = [names[max(place) - 1] for place in noted if max(place)][::-1]
    bounds = [*(one.known for one in own if hasattr(one, "known")), getattr(pile, "_shown", ())]
    known += [name for name, *least in zip(names, *bounds, strict=False) for _ in range(max(least))]
    return (
        "none" if not pile._size else so_many(pile._size) + f", with {counted(known)}" * bool(known)
    )


def _field_words(views: Views, kind: Type, held: Any, viewer: int | None) -> str:
    if isinstance(kind, Struct) and issubclass(kind.cls, flow.Pile):
        return f"[{_pile_words(views, kind, held, viewer)}]"
    if isinstance(kind, Struct) and kind.cls is flow.Secret:
        is_known = viewer is None or held._viewers >> viewer & 1
        said = words_for(views, kind.slots["_value"].type, [held._value]) if is_known else "secret"
        return said if held._option_count else "none"
    if isinstance(kind, Struct):
        fields = {name: getattr(held, name) for name in kind.slots}
        return f"({_listed(views, kind.slots, fields, viewer)})"
    if isinstance(kind, Array):
        keys = views.value(kind, held).keys()
        each = [_field_words(views, kind.element, held[int(key)], viewer) for key in keys]
        pairs = [
            f"{_plain(key)}: {one}"
            for key, one in zip(keys, each, strict=True)
            if one not in _NOTHING
        ]
        return f"[{', '.join(pairs if kind.key else each) or 'none'}]"
    return (
        f"[{_plain(views.value(kind, held))}]"
        if isinstance(kind, List)
        else words_for(views, kind, [held])
    )


_NOTHING = ("0", "no", "none", "[none]")


def _listed(
    views: Views,
    slots: dict[str, Any],
    held: dict[str, Any],
    viewer: int | None,
    every: bool = True,
) -> str:
    said = {
        name: _field_words(views, slots[name].type, held[name], viewer)
        for name in slots
        if name[0] != "_" and not slots[name].is_quiet
    }
    return ", ".join(
        f"{spaced(name)} {one}" for name, one in said.items() if every or one not in _NOTHING
    )


def state_words(views: Views, scores: list[int]) -> str:
    program, record, viewer = views.program, views.state.table, _viewer(views)

    def line(who: str, slots: dict[str, Any], holder: Any, every: bool, **known: int) -> list[str]:
        said = _listed(
            views, slots, {name: getattr(holder, name) for name in slots} | known, viewer, every
        )
        return [f"{who}: {said}"] * bool(said)

    eliminates = ("elimination", "") in program.needed
    lines = line("Table", program.model.changing, record, True)
    for table in reversed(program.tables):
        for row in range(views.size_of(table) if table.changing else 0):
            holder = getattr(record, table.name)[row]
            who = words_for(views, Member(table), [row]) + " (out)" * (
                eliminates and table.is_seats and holder._has_lost
            )
            known = {"score": scores[row]} if table.is_seats and scores else {}
            lines += line(who, table.changing, holder, table.is_seats, **known)
    return "\n".join(lines)
