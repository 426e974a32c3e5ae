"""The words that Baghdad's rules, data files and reports share."""

import simkit.flow as f


class Good(f.Words):
    """A type of goods. Only leather is a known name. The data says how many are in the game."""

    LEATHER, PAPER, SILK, SPICE, GLASS = range(5)


class Gain(f.Words):
    """Every effect that a reward can have. The goods have their numbers as a `Good`."""

    LEATHER, PAPER, SILK, SPICE, GLASS, COINS, WILDS, STEPS, FAVOUR, VP, GOOD = range(11)
    SKILL_TILE, BOAT_MOVES, TRADE, TILE, CHEAP_TILE, BUILDING, CHEAP_BUILDING = range(11, 18)

    @property
    def is_instant(self) -> bool:
        """The others may need a choice."""
        is_goods = self in (Gain.LEATHER, Gain.PAPER, Gain.SILK, Gain.SPICE, Gain.GLASS)
        return is_goods or self in (Gain.COINS, Gain.WILDS, Gain.STEPS, Gain.VP)


class Icon(f.Words):
    ANVIL, MEDICAL, ABACUS, QUILL, BRICK, BOAT = range(6)


class Kind(f.Words):
    """Of city tile. Each has the number of its `Line`."""

    ARTIFACT, PATIENT, STUDENT, BOOK = range(4)


class Line(f.Words):
    """The spaces of a player board that need icons: for each kind of tile, and under the pieces."""

    ARTIFACTS, PATIENTS, STUDENTS, BOOKS, HOUSES, ARCHITECTS = range(6)

    @property
    def skill(self) -> Icon:
        """BG-48, BG-62 and BG-67."""
        return Icon.BRICK if self == Line.ARCHITECTS else Icon(self)


class Scored(f.Words):
    """The eight scoring tiles. The first six have the numbers of the lines that they count."""

    ARTIFACT_TYPES, PATIENTS, STUDENTS, BOOKS, BUILDINGS, ARCHITECTS = range(6)
    PORT_BOATS, NIGHT_CARDS = range(6, 8)


class Tally(f.Words):
    """What a card can ask for: the scoring tiles' counts, the icons, then holdings."""

    ARTIFACT_TYPES, PATIENTS, STUDENTS, BOOKS, BUILDINGS, ARCHITECTS = range(6)
    PORT_BOATS, NIGHT_CARDS, ANVIL, MEDICAL, ABACUS, QUILL, BRICK, BOAT = range(6, 14)
    FAVOUR, RIVER_BOATS, COINS, GOODS = range(14, 18)

    @property
    def is_icon(self) -> bool:
        return self in _ICONS

    @property
    def icon(self) -> Icon:
        return Icon(self - Tally.ANVIL)

    @property
    def can_be_bought(self) -> bool:
        return self in (Tally.RIVER_BOATS, Tally.COINS, Tally.GOODS)


_ICONS = (Tally.ANVIL, Tally.MEDICAL, Tally.ABACUS, Tally.QUILL, Tally.BRICK, Tally.BOAT)


class Placing(f.Words):
    """Where a scoring tile may be dealt."""

    ANYWHERE, RIVER, PALACE, PORT_1, PORT_2, PORT_3, PORT_4 = range(7)
    COLUMN_1, COLUMN_2, COLUMN_3, COLUMN_4 = range(7, 11)


class Ground(f.Words):
    """What a location of the city is."""

    SLOT, SITE, PALACE = range(3)


class Section(f.Words):
    """Of the palace."""

    FOUNDATION, WALL, TOWER, BASE, DOME, BASE_AND_DOME = range(6)

    @property
    def has_spaces(self) -> bool:
        return self in (Section.FOUNDATION, Section.WALL, Section.TOWER)


class Step(f.Words):
    """How far a turn has come. Bots plan by it, and no rule reads it."""

    CHECK, REWARD, PLAY, BOATS, VIZIER, VISIT, SHAME, TUITION, DRAW, REFILL, OVER = range(11)

    @property
    def is_before_play(self) -> bool:
        return self in (Step.CHECK, Step.REWARD, Step.PLAY)

    @property
    def is_before_vizier(self) -> bool:
        """And after the card is played."""
        return self in (Step.BOATS, Step.VIZIER)

    @property
    def has_drawn(self) -> bool:
        return self in (Step.REFILL, Step.OVER)


class Pause(f.Words):
    """Where bonus actions are offered, and so what going on from there means."""

    CHECK, FAVOUR, BOATS, TRADE, VISIT, EXTRA_ACTION, SHAME, TUITION, DRAW = range(9)


class Luck(f.Words):
    """The streams of chance. Each level's stack has one, counting on from the last."""

    LAYOUT, BOARDS, HANDS, BAG, DAY_DECK, NIGHT_DECK, STACKS = range(7)
