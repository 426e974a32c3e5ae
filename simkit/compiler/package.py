"""A game's code, read once: the bytes that are hashed are the bytes that run."""

import importlib
import os
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from simkit.kernel.game import Game
from simkit.schema.errors import BadInput

from .calling import compiled_places
from .declarations import argument_sizes, check_declarations
from .hashing import digest, digest_sources, read_files, read_sources
from .hooks import GAME_MODULES, Place, plain_places, with_safe_hooks
from .importer import Importer
from .routine import all_entries
from .supervision import described, is_interruption, supervised

SHIPPED_GAMES = Path(__file__).parents[1] / "games"
_IMPORTS_FLOW = re.compile(rb"(?m)^\s*(from|import) +simkit(\.flow| +import .*\bflow)\b")
_NOT_RULES = ("tests", "strategies", "experiments", "runs", "reports", "__pycache__")


def _rule_files(folder: Path) -> Iterator[Path]:
    """Not the tests, bots and environments that a designer keeps beside a game."""
    for place, inner, files in os.walk(folder, followlinks=True):
        inner[:] = [
            name
            for name in inner
            if name.isidentifier()
            and name not in _NOT_RULES
            and not Path(place, name, "pyvenv.cfg").exists()
        ]
        modules = (name for name in files if name.endswith(".py") and name[:-3].isidentifier())
        yield from (Path(place, name) for name in modules if not name.startswith("test_"))


@cache
def _translator_hash() -> str:
    return digest_sources(read_sources(Path(__file__).parents[1], "flow/*.py", "translator/*.py"))


_games: dict[str, Game] = {}


@dataclass(frozen=True)
class Package:
    folder: Path
    sources: Mapping[str, bytes]

    @classmethod
    def read(cls, folder: Path) -> "Package":
        return cls(folder, read_files(folder, _rule_files(folder)))

    @cached_property
    def hash(self) -> str:
        own = digest_sources(self.sources)
        return digest([own, _translator_hash()]) if self.is_translated else own

    @cached_property
    def is_translated(self) -> bool:
        """Whether it is written top to bottom, so that the translator is part of its rules."""
        return any(map(_IMPORTS_FLOW.search, self.sources.values()))

    @property
    def is_shipped(self) -> bool:
        """Our own games' loops are known to end, and so are spared the cost of watching them."""
        return self.folder.parent == SHIPPED_GAMES

    @cached_property
    def files(self) -> list[str]:
        return [str(self.folder / name) for name in self.sources]

    @property
    def game(self) -> Game:
        # The hash in the name lets two versions of one game live in a process.
        name = GAME_MODULES + self.hash
        if name not in _games:
            _games[name] = self._load(name)
        return _games[name]

    def _load(self, name: str) -> Game:
        importer = Importer(name, self.folder, self.sources, watches_loops=not self.is_shipped)
        sys.meta_path.insert(0, importer)
        try:
            game = getattr(supervised(importlib.import_module, name), "GAME", None)
            if self.is_translated:
                supervised(importer.import_for_annotations)
        except BadInput:
            raise
        except BaseException as error:
            if is_interruption(error):
                raise
            is_syntax = isinstance(error, SyntaxError)
            cause = described(error).rsplit(" (", is_syntax)[0]  # The place follows anyway.
            cause = cause.replace(f"{name}.", ".").replace(name, self.folder.name)
            place = self.blame(error) or self.folder
            raise BadInput(f"The game cannot be loaded. {cause}\n{place}") from error
        importer.keep_bytecode()
        if self.is_translated and hasattr(game, "hooks"):
            game = self._translated(game)
        if not isinstance(game, Game):
            kind = "with make_game" if self.is_translated else "a simkit.kernel.Game"
            raise BadInput(f"{self.folder / '__init__.py'} must define GAME, {kind}.")
        if problems := list(check_declarations(game)):
            raise BadInput("\n".join([f"The game in {self.folder} cannot be loaded.", *problems]))
        actions = {kind: argument_sizes(sizes) for kind, sizes in game.actions.items()}
        return with_safe_hooks(replace(game, actions=actions))

    def quote(self, file: str, line: int) -> str | None:
        """A place with its line of code, if it is in this game."""
        if not Path(file).is_relative_to(self.folder):
            return None
        source = self.sources.get(Path(file).relative_to(self.folder).as_posix())
        if source is None:
            return None
        code = b"".join(source.splitlines()[line - 1 : line]).decode(errors="replace").strip()
        return f"{file}, line {line}:\n    {code}"

    def places_of(self, error: BaseException) -> list[Place]:
        """The lines of this game that an error passed through, compiled or not, innermost first."""
        if numbered := compiled_places(error):
            return [(list(self.sources)[file], line) for file, line in numbered]
        if isinstance(error, SyntaxError) and error.filename in self.files:
            return [(list(self.sources)[self.files.index(error.filename)], error.lineno or 1)]
        places = plain_places(error) or (self.places_of(error.__cause__) if error.__cause__ else [])
        for file, line in vars(error).get("waiting_at", ()):
            places.append((list(self.sources)[file], line))
        return places if self.is_translated else places[:1]  # Just as when it is compiled.

    def blame(self, error: BaseException) -> str | None:
        """Those lines, quoted."""
        quoted = [self.quote(str(self.folder / file), line) for file, line in self.places_of(error)]
        return "\nCalled from ".join(filter(None, dict.fromkeys(quoted))) or None

    def explain(self, mistake: Any) -> str:
        """One that the translator has found."""
        lines = [one for one in (mistake.line, *mistake.callers) if one]
        first, *callers = [self.quote(one.file, one.number) for one in lines] or [str(self.folder)]
        called = [f"Called from {one}" for one in dict.fromkeys(callers) if one != first]
        return "\n".join([str(first), mistake.cause, mistake.cure, *called[:3]])

    def _translated(self, rulebook: Any) -> Game:
        from simkit.translator.assemble import assemble
        from simkit.translator.mistakes import Mistake

        try:
            own = dict(zip(self.files, self.sources.values(), strict=True))
            return assemble(rulebook, own, self.hash)
        except Mistake as mistake:
            raise BadInput(f"The rules have a mistake.\n{self.explain(mistake)}") from None

    def entries(self) -> dict[str, Any]:
        return all_entries(self.game)
