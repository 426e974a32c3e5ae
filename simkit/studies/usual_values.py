"""`--vary KEY` with no values: those that the key's declaration, or its value, suggests."""

from collections.abc import Sequence
from typing import Any, TypeVar

from simkit.data.cells import choices
from simkit.data.changes import EVERY, apply_changes, present_value
from simkit.data.dataset import DataSet
from simkit.data.fields import number_limits
from simkit.data.guessing import likely_range
from simkit.data.rules import build_setting, shape_at
from simkit.kernel import Game
from simkit.schema.changes import Change
from simkit.schema.errors import BadInput, naming
from simkit.schema.values import as_toml

from .options import Varying

_STEPS = 8
_Asked = TypeVar("_Asked", bound=Varying)


def with_usual_values(options: _Asked, game: Game, dataset: DataSet) -> _Asked:
    """The run stores what was typed, so its report can tell which values were simkit's choice."""

    def spelled_out(text: str) -> str:
        if "=" in text:
            return text
        with naming(f"--vary {text}"):
            values = _playable(game, dataset, text.strip(), options.players)
        return f"{text}={','.join(map(as_toml, values))}"

    return options.but(vary=tuple(map(spelled_out, options.vary)))


def _playable(game: Game, dataset: DataSet, key: str, counts: Sequence[int]) -> list[Any]:
    """Nobody asked for these values, so one that the game refuses is only left out."""
    kept, refusals = [], []
    for value in _candidates(game, dataset, key):
        try:
            for players in counts:
                build_setting(game, apply_changes(dataset, [Change(key, value)]), players)
        except BadInput as error:
            refusals.append(str(error))
        else:
            kept.append(value)
    if len(kept) < 2:
        raise BadInput(
            " ".join([f"there is no other value to try. Write {key}=A,B.", *refusals[:1]])
        )
    return kept


def _candidates(game: Game, dataset: DataSet, key: str) -> Sequence[Any]:
    if EVERY in key.split(".") or key.endswith("+") or ":" in key:
        raise BadInput(f"give the values, such as {key.removesuffix('+')}+=-1..1.")
    entry, now = present_value(dataset, key)
    shape = shape_at(game, dataset, entry.key)
    if isinstance(now, bool):
        return False, True
    if shape and isinstance(now, str) and (words := choices(shape, dataset.data)):
        return words
    if shape and isinstance(now, int) and (fits := number_limits(shape)):
        low, high = likely_range(entry, now, fits)
        return sorted({now, *(low + (high - low) * step // _STEPS for step in range(_STEPS + 1))})
    raise BadInput(f"it is {as_toml(now)}. Name one number in it, or write {key}=A,B.")
