"""An option is declared once, as a field of a class of `Options`.

Its flag, Python keyword, key in a study file and row in the manual all come from that field.
Whatever is given is parsed when the object is made, so the rest of simkit sees typed values.
Nothing heavy is imported here, or where options are declared, so that `--help` is quick.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Flag, auto
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, dataclass_transform, overload

from .errors import BadInput, unknown
from .parsers import Number, Parser, Place, Places

Given = TypeVar("Given")
Parsed = TypeVar("Parsed")
_NO_CHARACTER = re.compile(r"(?<!\\)(\\\\)*\\ud[89a-f]")


class Via(Flag):
    """The ways in which an option can be given."""

    FLAG = auto()
    KEYWORD = auto()
    FILE = auto()
    CALL = FLAG | KEYWORD


@dataclass
class Option(Generic[Given, Parsed]):
    """Type checkers see `Given` for its keyword, and `Parsed` for its attribute."""

    parser: Parser[Parsed]
    help: str
    metavar: str = ""
    default: Parsed | Callable[[Any], Parsed] | None = None
    """It may be worked out from the other options. Without one, it is the parser's blank."""
    usual: str = ""
    """The default in words, where it is no plain value."""
    via: Via = Via.CALL | Via.FILE
    recorded: bool = True
    """Whether a run's question keeps it, and so the study file and the command that repeat it."""
    adds: bool = False
    """Whether it adds to what a study file gives further up, instead of replacing that."""
    paths: bool = False
    """Whether it may name files, which are looked for beside a study file."""
    is_required: bool = False
    name: str = field(default="", init=False)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, options: None, owner: Any) -> Self: ...
    @overload
    def __get__(self, options: "Options", owner: Any) -> Parsed: ...
    def __get__(self, options: "Options | None", owner: Any) -> Any:
        return self if options is None else options.value_of(self)

    def __set__(self, options: "Options", value: Given | None) -> None:
        raise AttributeError("options do not change: make others with `but`")

    def but(self, **changes: Any) -> Self:
        """For a command in which it means something a little different."""
        return replace(self, **changes)

    def read(self, given: Any) -> Parsed:
        called = self.metavar if self.is_required else self.flag
        try:
            parsed = self.parser.read(given, called)
            written = ascii(parsed)
        except BadInput:
            raise
        except (TypeError, AttributeError, ValueError, RecursionError):
            raise BadInput(f"{called} cannot take this {type(given).__name__}.") from None
        # Such bytes reach Python as halves of characters, which no run can store.
        if (self.recorded or self.name == "game") and _NO_CHARACTER.search(written):
            raise BadInput(f"{called} has bytes that are not UTF-8 text.")
        return parsed

    @property
    def flag(self) -> str:
        return "--" + self.name.rstrip("_").replace("_", "-")

    @property
    def default_in_words(self) -> str:
        plain = f"{self.default:,}" if type(self.default) is int else self.default
        return self.usual or ("" if plain is None else str(plain))


def required(parser: Parser[Parsed], help: str, metavar: str) -> Option[Any, Parsed]:
    return Option(parser, help, metavar, recorded=False, is_required=True)


@dataclass_transform(kw_only_default=True, field_specifiers=(required,))
class Options:
    """A subclass that is marked `kw_only=False` declares arguments, which go by position."""

    declared: ClassVar[dict[str, Option[Any, Any]]] = {}
    arguments: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, kw_only: bool = True) -> None:
        fields = (pair for base in reversed(cls.__mro__) for pair in vars(base).items())
        cls.declared = {name: one for name, one in fields if isinstance(one, Option)}
        if not kw_only:
            own = (name for name in cls.declared if name in vars(cls))
            cls.arguments = tuple(dict.fromkeys((*cls.arguments, *own)))

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        given = self.parse(dict(zip(self.arguments, arguments, strict=False)) | keywords)
        self.signature().bind(*arguments, **keywords)
        self.given = given

    @classmethod
    def taken(cls, via: Via) -> dict[str, Option[Any, Any]]:
        return {name: one for name, one in cls.declared.items() if via in one.via}

    @classmethod
    def parse(cls, given: Mapping[str, Any], via: Via = Via.KEYWORD) -> dict[str, Any]:
        """None is as good as leaving an option out."""
        taken = cls.taken(via)
        for name in (name for name in given if name not in taken):
            raise unknown("option", name, (one for one in taken if one not in cls.arguments))
        return {name: taken[name].read(value) for name, value in given.items() if value is not None}

    @classmethod
    def of(cls, parsed: Mapping[str, Any]) -> Self:
        """From values that are parsed already. Those that it does not declare are left out."""
        options = cls.__new__(cls)
        options.given = {name: one for name, one in parsed.items() if name in cls.declared}
        return options

    def but(self, **parsed: Any) -> Self:
        return self.of(self.given | parsed)

    def value_of(self, option: Option[Any, Parsed]) -> Any:
        if option.name in self.given:
            return self.given[option.name]
        if option.default is None:
            return option.parser.blank
        return option.default(self) if callable(option.default) else option.default

    @classmethod
    def signature(cls) -> Signature:
        parameters = (
            Parameter(
                name,
                Parameter.POSITIONAL_OR_KEYWORD
                if name in cls.arguments
                else Parameter.KEYWORD_ONLY,
                default=Parameter.empty if one.is_required else None,
            )
            for name, one in cls.taken(Via.KEYWORD).items()
        )
        return Signature(sorted(parameters, key=lambda one: one.kind))


Switch = Option[bool, bool]
Text = Option[str, str]
Texts = Option[str | Iterable[str], tuple[str, ...]]
Count = Option[Number, int]
BotList = Option[Places, tuple[str, ...]]
NewPath = Option[Place, Path | None]
