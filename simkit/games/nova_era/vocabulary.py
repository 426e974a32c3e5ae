"""The words that Nova Era's rules, data files and reports share.

The four colours of technology come first, in one order, in every vocabulary that has them.
"""

from enum import auto

from simkit.kernel import Words


class Colour(Words):
    """The five that score. Purple is for territories."""

    GREEN = auto()
    RED = auto()
    YELLOW = auto()
    BLUE = auto()
    PURPLE = auto()


COLOURS = len(Colour)


class Banner(Words):
    """A colour as printed on a card. A personality has none."""

    GREEN = auto()
    RED = auto()
    YELLOW = auto()
    BLUE = auto()
    PURPLE = auto()
    NONE = auto()


class DieColour(Words):
    GREEN = auto()
    RED = auto()
    YELLOW = auto()
    BLUE = auto()
    BLACK = auto()


DIE_COLOURS = len(DieColour)


class Flips(Words):
    """The dice that a card can flip."""

    GREEN = auto()
    RED = auto()
    YELLOW = auto()
    BLUE = auto()
    BLACK = auto()
    ANY = auto()
    NONE = auto()


class Resource(Words):
    WELFARE = auto()
    MILITARY = auto()
    ECONOMY = auto()
    KNOWLEDGE = auto()


RESOURCES = len(Resource)


class Back(Words):
    """With an era, this names one of the nine decks."""

    START = auto()
    TECHNOLOGIES = auto()
    EVOLUTIONS = auto()
    PERSONALITIES = auto()


class Gain(Words):
    """What an instant or production effect can do. Those from `ANY` need a choice."""

    WELFARE = auto()
    MILITARY = auto()
    ECONOMY = auto()
    KNOWLEDGE = auto()
    VP = auto()
    LESS_UNREST = auto()
    MORE_UNREST = auto()
    RIVALS_RETURN = auto()
    RIVALS_DAMAGE = auto()
    ANY = auto()
    PAY = auto()
    DAMAGE = auto()
    RETIRE = auto()
    REPAIR = auto()
    COPY = auto()


class Step(Words):
    """What else waits in the queue. Those before `OBSOLESCENCE` need a choice."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return len(Gain) + count

    CIVIL_WAR = auto()
    STRIKE = auto()
    """A disaster damages a card."""
    RUIN = auto()
    """A disaster sends a card to the past."""
    LOSE_DIE = auto()
    KEEP = auto()
    """More starting cards were dealt than are kept."""
    NAME_COLOUR = auto()
    """Of a granted card that has two."""
    OBSOLESCENCE = auto()
    INSTANT = auto()


class Condition(Words):
    """How many times an effect or objective counts: once, once with the most, or once a card."""

    ALWAYS = auto()
    MOST_GREEN = auto()
    MOST_RED = auto()
    MOST_YELLOW = auto()
    MOST_BLUE = auto()
    MOST_PURPLE = auto()
    MOST_RESOURCES = auto()
    PER_GREEN = auto()
    PER_RED = auto()
    PER_YELLOW = auto()
    PER_BLUE = auto()
    PER_PURPLE = auto()


class Ability(Words):
    """The ongoing effects."""

    FLIP = auto()
    IGNORE_DISASTER = auto()
    DISCOUNT = auto()


class Place(Words):
    UNSEEN = auto()
    """In its deck, boxed unseen, or a secret starting card."""
    DISPLAY = auto()
    OFFER = auto()
    HAND = auto()
    ACTIVE = auto()
    DAMAGED = auto()
    PAST = auto()
    BOX = auto()
    PROMISED = auto()
    """Granted to a seat, and waiting for its round."""


class Phase(Words):
    """The steps of a round (NE-12), and what lies between rounds."""

    OPENING = auto()
    ROLL = auto()
    PICK = auto()
    ADVANCE = auto()
    SPEND = auto()
    DISASTERS = auto()
    PRODUCTION = auto()
    CLEANUP = auto()
    NEW_ERA = auto()
    OVER = auto()


class Action(Words):
    """The seven that spend a die (NE-25)."""

    DEVELOP = auto()
    EXPAND = auto()
    RESEARCH = auto()
    ENLIST = auto()
    REDUCE_UNREST = auto()
    GAIN_RESOURCES = auto()
    REPAIR = auto()


class Act(Words):
    """The seven actions, the other moves of a step, and from `TAKE` the answers to the queue."""

    DEVELOP = auto()
    EXPAND = auto()
    RESEARCH = auto()
    ENLIST = auto()
    REDUCE_UNREST = auto()
    GAIN_RESOURCES = auto()
    REPAIR = auto()

    PICK = auto()
    FLIP = auto()
    PRODUCE = auto()
    END_PRODUCTION = auto()

    TAKE = auto()
    PAY = auto()
    DAMAGE = auto()
    RETIRE = auto()
    RESTORE = auto()
    END_REPAIR = auto()
    COPY = auto()
    GIVE_UP_DIE = auto()


class Reset(Words):
    """When the black marker returns to 0."""

    EACH_ERA = auto()
    AFTER_STRIKING = auto()
    NEVER = auto()


class Origin(Words):
    """Of points."""

    VARIETY = auto()
    MAJORITY = auto()
    OBJECTIVES = auto()
    CARD_EFFECTS = auto()
    UPGRADES = auto()
    RESOURCES = auto()


class Cause(Words):
    """Of harm to a card."""

    DISASTER = auto()
    CIVIL_WAR = auto()
    CARD_EFFECT = auto()
    OBSOLESCENCE = auto()


class Group(Words):
    CARDS = auto()
