"""Works out the rules record's derived fields from checked data. This is plain Python."""

from simkit.kernel import NO_ROW, Data

from .components import Card, Rules
from .decks import deck_number
from .piles import add
from .prospects import rate_card
from .vocabulary import Back, DieColour, Flips


def prepare(rules: Rules, data: Data) -> None:
    layout = rules.layout
    rules.table = (layout.two, layout.three, layout.four)[rules.players - 2]
    rules.last_spaces[DieColour.BLACK] = rules.dark_age.last_space
    for disaster in rules.disasters:
        rules.last_spaces[disaster.colour] = disaster.last_space
    for row, card in enumerate(rules.cards[: rules.cards_count]):
        deck = rules.decks[deck_number(card.deck, card.era - 1)]
        card.number = deck.size
        add(deck, row)
        _prepare_card(rules, card)


def _prepare_card(rules: Rules, card: Card) -> None:
    is_ongoing = card.flips != Flips.NONE or card.ignores != NO_ROW or any(card.discount)
    card.has_ability = bool(is_ongoing or card.production.count or card.objective_vp)
    for row in card.evolves_into[: card.evolves_into_count]:
        child = rules.cards[row]
        if child.deck == Back.EVOLUTIONS and child.era <= rules.eras:
            card.evolutions[child.era - 2] += 1
    rate_card(card)
