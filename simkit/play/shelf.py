"""Brings a game and its bots together."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import TypeVar

from simkit.bots.definitions import ENDINGS, BotShelf
from simkit.components.dataset import DataSet
from simkit.registry.games import LoadedGame
from simkit.registry.library import library_files

T = TypeVar("T")


def bot_shelf(loaded: LoadedGame, dataset: DataSet) -> BotShelf:
    files = library_files("strategies", loaded.game.id, ENDINGS, loaded.package.folder)
    return BotShelf(loaded.game, dataset.data, files)


def fill_seats(bots: Sequence[T], players: int) -> list[T]:
    return list(islice(cycle(bots), players))
