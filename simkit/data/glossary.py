"""What a game's words, features and kinds of action mean, from its source and its RULES.md."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from simkit.compiler.package import Package
from simkit.kernel import Game, Words
from simkit.kernel.records import Shape, shape_of

from .sheets.text import tidy

_IN_A_TABLE = re.compile(r"^\| *`(\w+)` *\| *([^|\n]+)", re.MULTILINE)
_IN_A_LIST = re.compile(r"`(\w+)`(?: \([^)]*\))?: (.+?)\.(?= |$)", re.MULTILINE)


class Glossary:
    """A word's meaning is the text under it in its class, or else beside `word` in RULES.md."""

    def __init__(self, package: Package, rules_text: str) -> None:
        self._in_source = dict(_docstrings(package))
        found = [*_IN_A_TABLE.findall(rules_text), *_IN_A_LIST.findall(rules_text)]
        self._in_rules = dict(reversed(found))

    def about(self, words: type[Words]) -> str:
        return tidy(words.__dict__.get("__doc__") or "").partition(". ")[0]

    def meaning(self, word: Words) -> str:
        own = self._in_source.get((type(word).__name__, word.name))
        return tidy(own or self._in_rules.get(word.word, ""))

    def actions(self, game: Game) -> dict[str, str]:
        own = getattr(game, "meanings_of_actions", {})
        return {kind.word: own.get(kind.word) or self.meaning(kind) for kind in game.actions}

    def features(self, game: Game) -> dict[str, str]:
        """A `*` stands for each entry of a list. A group comes before its fields."""
        own = getattr(game, "meanings_of_features", {})
        found = self._fields(shape_of(game.features_type), "")
        return {name: own.get(name.removesuffix(".*"), text) for name, text in found}

    def _fields(self, shape: Shape, prefix: str) -> Iterator[tuple[str, str]]:
        for field in shape.fields:
            inner, name = field.shape, prefix + field.name
            while inner.element:
                inner, name = inner.element, f"{name}.*"
            classes = shape.record.__mro__ if shape.record else ()
            texts = (self._in_source.get((cls.__name__, field.name)) for cls in classes)
            text = tidy(next(filter(None, texts), ""))
            if not inner.fields or text:
                yield name + ".*" * bool(inner.fields and inner is field.shape), text
            yield from self._fields(inner, f"{name}.")


def _docstrings(package: Package) -> Iterator[tuple[tuple[str, str], str]]:
    """Python keeps the text under a member only in the source."""
    modules = (ast.parse(source) for source in package.sources.values() if b"class" in source)
    for group in (node for module in modules for node in module.body):
        if not isinstance(group, ast.ClassDef):
            continue
        for pair in pairwise(group.body):
            match pair:
                case (
                    ast.Assign(targets=[ast.Name(id=word)]) | ast.AnnAssign(ast.Name(id=word)),
                    ast.Expr(ast.Constant(str(text))),
                ):
                    yield (group.name, word), text
