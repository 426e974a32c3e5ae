"""The options of `simkit compare`."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from simkit.schema.changes import Change, Changes
from simkit.schema.commands import Changing, OfGame
from simkit.schema.options import BotList, Option, Via, required
from simkit.schema.parsers import BOTS, PLACE, Parser, Place, Places
from simkit.schema.question import Copied, OnSets, Seated

_GAME_OR_RUN: Parser[Any] = replace(
    PLACE, read=lambda given, flag: PLACE.read(getattr(given, "path", given), flag)
)


class _Stored(Protocol):
    @property
    def path(self) -> Path: ...


class _OfTwo(OfGame, kw_only=False):
    game: Option[Place | _Stored, Place] = required(
        _GAME_OR_RUN, "A game, or the first of two stored runs.", "GAME"
    )
    other: Option[Place | _Stored, Place | None] = Option(
        _GAME_OR_RUN, "The second stored run.", "[DIR]", via=Via.CALL, recorded=False
    )


class CompareOptions(_OfTwo, Copied, OnSets, Seated):
    """See what a change does to every metric.

    The change is `set`, `data` or `changed_bots`. Or give two stored runs.
    """

    example = "nefertiti --set seal_points=5 --until 1"
    common = ("base_set", "base_data")
    base_set: Option[Changes, tuple[Change, ...]] = Changing.set.but(
        help="A change that both variants have."
    )
    base_data: Option[Places, tuple[str, ...]] = Changing.data.but(
        help="Data that both variants have."
    )
    changed_bots: BotList = Option(
        BOTS, "The changed variant's bots, such as trained:forbid=altar.", "A,B", paths=True
    )
