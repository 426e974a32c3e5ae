"""Brings a game and its bots together."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import TypeVar

from simkit.bots.building import feature_positions
from simkit.bots.definitions import BotShelf
from simkit.components.dataset import DataSet
from simkit.registry.games import LoadedGame
from simkit.registry.library import library_files

T = TypeVar("T")


def bot_shelf(loaded: LoadedGame, dataset: DataSet) -> BotShelf:
    features = list(feature_positions(loaded.game, dataset.data))
    return BotShelf(loaded.game, features, library_files("strategies", loaded.game.id, "*.toml"))


def fill_seats(bots: Sequence[T], players: int) -> list[T]:
    return list(islice(cycle(bots), players))
