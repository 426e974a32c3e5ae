"""Changes to a game's data, as `--set` writes them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from .errors import BadInput
from .syntax import MAX_DEPTH, TOO_DEEP, load_toml
from .values import as_toml

_BARE_WORD = re.compile(r"[^\[\]{}\"'=,]+")
_SHOWN = 40

Changes = Mapping[str, Any] | Iterable[str] | str
"""`KEY=VALUE` texts, or keys with their values. A key that ends in + adds its value."""


@dataclass(frozen=True)
class Change:
    key: str
    value: Any
    adds: bool = False

    def __str__(self) -> str:
        return f"{self.key}{'+=' if self.adds else '='}{as_toml(self.value)}"


def parse_changes(changes: Changes) -> list[Change]:
    if isinstance(changes, Mapping):
        return [change_of(str(key), value) for key, value in changes.items()]
    return [_parse(text) for text in ([changes] if isinstance(changes, str) else changes)]


def change_of(key: str, value: Any) -> Change:
    key = key.strip()
    if key.count(".") >= MAX_DEPTH:
        raise BadInput(f"The key {key[:_SHOWN]}...: {TOO_DEEP}.")
    return Change(key.removesuffix("+").strip(), _plain(value), key.endswith("+"))


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays, tuples, and 3.0 for 3, as a data file would give them."""
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, date | time):  # No game holds one, so it is the text that was typed.
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(part) for key, part in value.items()}
    return [_plain(part) for part in value] if isinstance(value, list | tuple) else value


def _parse(text: str) -> Change:
    key, equals, written = (part.strip() for part in text.partition("="))
    if not (key and equals and written):
        raise BadInput(f"--set {text}: write KEY=VALUE or KEY+=AMOUNT.")
    return change_of(key, read_value(written, text))


def read_value(written: str, text: str) -> Any:
    try:
        (value,) = load_toml(f"value = {written}").values()
    except BadInput as error:
        raise BadInput(f"--set {text[:_SHOWN]}...: {error}.") from None
    except ValueError:
        # Shells eat quotes, so words may go without them, in a list too.
        if _BARE_WORD.fullmatch(written):
            return {"true": True, "false": False}.get(written.lower(), written)
        parts = written[1:-1].split(",")
        if written[0] + written[-1] == "[]" and all(map(_BARE_WORD.fullmatch, parts)):
            return [read_value(part.strip(), text) for part in parts if part.strip()]
        raise BadInput(
            f'--set {text}: write the value as in TOML, such as 3, true, "word" or [1, 2].'
        ) from None
    return _plain(value)
