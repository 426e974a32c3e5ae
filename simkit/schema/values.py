"""One value of a game's data, with where it came from."""

from dataclasses import dataclass
from typing import Any, Literal

Provenance = Literal["stated", "derived", "published", "stand-in", "user"]


@dataclass(frozen=True)
class Value:
    key: str
    value: Any
    about: str
    provenance: Provenance
    range: tuple[int, int] | None = None
    plausible: tuple[int, int] | None = None
    """Where the printed value of a stand-in number probably lies."""
    source: str | None = None


def as_toml(value: Any) -> str:
    """A value as a data file or `--set` would write it. What TOML lacks is shown as it prints."""
    import tomlkit

    # Joined here, since tomlkit's time grows with the square of a list's length.
    if isinstance(value, dict):
        pairs = (
            f"{tomlkit.key(str(key)).as_string()} = {as_toml(one)}" for key, one in value.items()
        )
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return str(toml_item(value).as_string())


def toml_item(value: Any) -> Any:
    """On one line, however deep it is."""
    import tomlkit
    from tomlkit.items import Integer, Trivia

    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({str(key): toml_item(one) for key, one in value.items()})
        return table
    if isinstance(value, list | tuple):
        return tomlkit.item([*map(toml_item, value)], _parent=tomlkit.array())
    if isinstance(value, str | int | float):
        return tomlkit.item(value)
    return Integer(0, Trivia(), raw=str(value))  # With no quotes, so NumPy's numbers stay numbers.
