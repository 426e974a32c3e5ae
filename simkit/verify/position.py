"""A game in plain Python for tests of its rules: arrange it by field names, play it by wording."""

import os
from typing import Any

from simkit.compiler.primitives import address_of
from simkit.compiler.ranking import Ranking, Rivalry, fill_rivalry, rank_seats
from simkit.data.changes import apply_changes
from simkit.data.dataset import DataSet
from simkit.data.rules import build_setting
from simkit.kernel import CHANCE, Moves, fresh
from simkit.kernel.ledger import Log
from simkit.registry.games import LoadedGame, load_game
from simkit.schema.changes import Changes, parse_changes
from simkit.translator.calling import call


class Position:
    """A game just set up. `state`, `rules` and `ledger` can be read and written like objects."""

    def __init__(
        self,
        game: LoadedGame | str | os.PathLike[str],
        players: int,
        changes: Changes = (),
        seed: int = 0,
        dataset: DataSet | None = None,
    ) -> None:
        loaded = game if isinstance(game, LoadedGame) else load_game(game)
        self.game = loaded.game
        dataset = apply_changes(dataset or loaded.dataset, parse_changes(changes))
        self._setting = build_setting(self.game, dataset, players)
        self.data = dataset.data
        self.rules: Any = self._setting.rules
        self.state: Any = fresh(self.game.state_type)
        self.ledger: Any = fresh(self.game.ledger_type)
        self._log = fresh(Log)
        self._log.state, self.state.seed = address_of(self.state), seed
        self._setting.ledger.keep(address_of(self.ledger), address_of(self._log))
        self.game.set_up(self.state, self.rules, self.ledger)
        if self._setting.translation and not self._setting.translation.has_begun(self.state):
            self.game.resolve_chance(self.state, self.rules, self.ledger)

    @property
    def mover(self) -> int:
        """The seat to move, counting from 0, or `CHANCE`, `NOBODY` or `STALLED`."""
        return self.game.mover(self.state, self.rules)

    @property
    def table(self) -> Any:
        """For a game that is written top to bottom: the game as its own rules name it."""
        return self._translation.table(self.state, self.rules, self.ledger)

    @property
    def _translation(self) -> Any:
        if not self._setting.translation:
            raise TypeError(f"{self.game.title} is written for the kernel: use state and rules.")
        return self._setting.translation

    def call(self, function: str, *arguments: Any, goes_on: bool = False) -> Any:
        """Run one of such a game's functions. If it asks or rolls, play goes on from there."""
        roots = self.state, self.rules, self.ledger
        return call(self._translation, roots, function, arguments, goes_on)

    def row(self, table: str, row_id: str) -> int:
        return self.data.ids(table).index(row_id)

    def moves(self) -> dict[str, int]:
        """The legal actions, by their wording."""
        self.resolve_chance()
        assert self.mover >= 0, "no seat is to move"
        moves = fresh(Moves)
        self.game.legal(self.state, self.rules, moves)
        return {
            self._setting.tell_action(self.state, action): action
            for action in moves.actions[: moves.count]
        }

    def play(self, *orders: str, resolve_chance: bool = True) -> None:
        """Play moves, forced ones too, each by its wording or by a part that fits only one."""
        for order in orders:
            moves = self.moves()
            fitting = [order] if order in moves else [words for words in moves if order in words]
            assert len(fitting) == 1, f"'{order}' fits {len(fitting)} of {list(moves)}"
            self.game.apply(self.state, self.rules, self.ledger, moves[fitting[0]])
            if resolve_chance:
                self.resolve_chance()

    def resolve_chance(self) -> None:
        while self.mover == CHANCE:
            self.game.resolve_chance(self.state, self.rules, self.ledger)

    def check_invariants(self) -> None:
        self.game.invariants(self.state, self.rules)

    def ranking(self) -> Ranking:
        ranking, rivalry = fresh(Ranking), fresh(Rivalry)
        fill_rivalry(rivalry, self.game, self.rules.players)
        for seat in range(self.rules.players):
            self.game.standing(self.state, self.rules, seat, ranking.standings[seat])
        rank_seats(ranking, rivalry)
        return ranking

    def scores(self) -> list[int]:
        return [standing.score for standing in self.ranking().standings[: self.rules.players]]

    def ranks(self) -> list[int]:
        return self.ranking().ranks[: self.rules.players]

    def wins(self) -> list[float]:
        """Each seat's share of the win, if the game ended now."""
        winners = self.ranking().winners
        return [1 / winners if rank == 1 else 0.0 for rank in self.ranks()]

    def logged(self, channel: str) -> list[tuple[int, int, int]]:
        """What a channel has recorded: the seat, the item or round, and the amount."""
        number = getattr(self.ledger, channel).number
        entries = self._log.entries[: self._log.count]
        return [(one.seat, one.subject, one.amount) for one in entries if one.channel == number]

    def __str__(self) -> str:
        return self._setting.tell_state(self.state)
