"""The words that Nova Era's rules, data files and reports share.

Green, red, yellow and blue, and the resources of those colours, come first in each vocabulary that
has them, so that one is turned into another by its number.
"""

import simkit.flow as f

ERA_NAMES = ("I", "II", "III")


class Resource(f.Words):
    WELFARE, MILITARY, ECONOMY, KNOWLEDGE = range(4)

    @property
    def colour(self) -> "Colour":
        return Colour(self)

    @property
    def die(self) -> "DieColour":
        return DieColour(self)


class Colour(f.Words):
    """The five that score. Purple is for territories, and a personality has none."""

    GREEN, RED, YELLOW, BLUE, PURPLE = range(5)


class DieColour(f.Words):
    GREEN, RED, YELLOW, BLUE, BLACK = range(5)


class Flips(f.Words):
    GREEN, RED, YELLOW, BLUE, BLACK, ANY = range(6)


class Back(f.Words):
    """With an era, this names one of the nine decks."""

    START, TECHNOLOGIES, EVOLUTIONS, PERSONALITIES = range(4)


class Gain(f.Words):
    """What an instant or production effect can do."""

    WELFARE, MILITARY, ECONOMY, KNOWLEDGE, VP, LESS_UNREST, MORE_UNREST = range(7)
    RIVALS_RETURN, RIVALS_DAMAGE, ANY, PAY, DAMAGE, RETIRE, REPAIR, COPY = range(7, 15)


STOCK = len(Colour)
"""A condition counts the active cards of a colour, or this: resources."""


class Condition(f.Words):
    """How many times an effect or objective counts: once, once with the most, or once a card."""

    ALWAYS, MOST_GREEN, MOST_RED, MOST_YELLOW, MOST_BLUE, MOST_PURPLE, MOST_RESOURCES = range(7)
    PER_GREEN, PER_RED, PER_YELLOW, PER_BLUE, PER_PURPLE = range(7, 12)

    @property
    def is_per_card(self) -> bool:
        return self in _PER_CARD

    @property
    def subject(self) -> int:
        """The number of the colour that it counts, or `STOCK`."""
        return _SUBJECTS[self]


_PER_CARD = tuple(Condition[f"PER_{colour.name}"] for colour in Colour)
_SUBJECTS = {Condition[f"{how}_{it.name}"]: int(it) for how in ("MOST", "PER") for it in Colour}
_SUBJECTS[Condition.MOST_RESOURCES] = STOCK


class Reset(f.Words):
    """When the black marker returns to 0."""

    EACH_ERA, AFTER_STRIKING, NEVER = range(3)
