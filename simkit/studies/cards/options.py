"""The options of `simkit cards`."""

from typing import Any

from simkit.schema.options import Option, Switch, Text, Texts
from simkit.schema.parsers import SWITCH, Parser, choice, texts
from simkit.schema.question import OnSets, Repeated
from simkit.studies.options import Sampled

GRANT, FORBID = "grant", "forbid"
EXPERIMENTS = (GRANT, FORBID, "both")
CONTROL = "nothing granted"
"""Where there is no rival, the variant that the others are set against."""


def _items(given: Any, flag: str) -> tuple[str, ...]:
    return tuple(item.strip() for text in texts(given, flag) for item in text.split(","))


class CardsOptions(Sampled, OnSets, Repeated):
    """Measure what each card, tile or building is worth."""

    example = "nefertiti --items characters --games 4000"
    items: Texts = Option(
        Parser(_items, (), repeatable=True, commas=True),
        "Only these items, by id or name, or tables of items.",
        "A,B",
    )
    experiment: Text = Option(
        choice(EXPERIMENTS, GRANT), "What is done to one seat.", "|".join(EXPERIMENTS), usual=GRANT
    )
    pairs: Switch = Option(SWITCH, "Also try every two items together.")
