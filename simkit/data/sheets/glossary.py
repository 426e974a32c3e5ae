"""What the words of a game's vocabularies mean, from its source and its RULES.md."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from simkit.compiler.package import Package
from simkit.kernel import Words

from .text import tidy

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


def _docstrings(package: Package) -> Iterator[tuple[tuple[str, str], str]]:
    """Python keeps the text under a member only in the source."""
    modules = (ast.parse(source) for source in package.sources.values() if b"Words" in source)
    for group in (node for module in modules for node in module.body):
        if not isinstance(group, ast.ClassDef):
            continue
        for pair in pairwise(group.body):
            match pair:
                case ast.Assign(targets=[ast.Name(id=word)]), ast.Expr(ast.Constant(str(text))):
                    yield (group.name, word), text
