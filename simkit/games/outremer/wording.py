"""The table, in the rulebook's words. A secret that the reader does not know arrives here as 0."""

from collections.abc import Iterable, Iterator

from .rules.bishops import bishop_words
from .rules.components import City, Player
from .rules.fights import marker, saracen_strength
from .rules.game import Outremer
from .rules.phrases import DECKS, counted, goods
from .rules.printed import FIRST_SARACEN, Card
from .rules.sets import among, bit, members
from .rules.vocabulary import BUILDING_DECKS, MARKETS, TACTIC_DECKS, Deck, Side, Stage


def describe(game: Outremer) -> str:
    return "\n".join(_lines(game))


def _lines(game: Outremer) -> Iterator[str]:
    colour = "none" if game.raid_colour is None else game.raid_colour.word
    yield (
        f"Round {game.round}, {game.phase.word.replace('_', '-')}. "
        f"Turn order: {', '.join(str(one.seat + 1) for one in game.in_turn_order())}. "
        f"Raid colour: {colour}. Saracen bonus: {saracen_strength(game)}."
    )
    if game.event:
        yield f"Event: {game.event}. {game.event.describe(game)}"
    yield (
        f"Sainthood track: {game.sainthood.length} spaces, with bishop actions on "
        f"{_joined(members(game.bishop_spaces))} and rescripts on "
        f"{_joined(members(game.rescript_spaces))}."
    )
    yield from (_city(game, city) for city in game.cities)
    for deck in MARKETS:
        yield f"Market of {DECKS[deck]}s:"
        yield from (f"  {card}" for card in _market(game, deck))
    for player in game.players:
        yield from _player(game, player)
    for order, quadrant in game.quadrants.items():
        tokens = [f"{one}{' (enhanced)' * (one is quadrant.enhanced)}" for one in quadrant.stack]
        outer = f" Enhanced for the next round: {quadrant.outer}." * bool(quadrant.outer)
        if tokens or outer:
            yield f"To {order.word}, from the top: {_joined(tokens[::-1])}.{outer}"
    yield from _in_progress(game)


def _joined(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"


def _listed(cards: Iterable[Card], count: int = 0) -> str:
    """The cards that the reader knows, and how many more there are."""
    known = [card.in_full() for card in cards]
    return "; ".join(known + [f"{count - len(known)} unseen"] * (count > len(known)))


def _city(game: Outremer, city: City) -> str:
    units = counted(city.units, "{} unit{s}")
    held = f"{city.owner or 'the Saracens'}, {units}"
    held += f", level {city.level}" * bool(city.owner)
    held += f", {city.governor.in_full()}" if city.governor else ""
    roads = _joined(among(game.cities, city.neighbours))
    return f"{city} ({city.colour.word}, wall {city.walls}; {roads}): {held}"


def _market(game: Outremer, deck: Deck) -> Iterator[str]:
    for place in members(game.decks[deck].market):
        if deck in (*BUILDING_DECKS, *TACTIC_DECKS):
            card = game.buildings[place] if deck in BUILDING_DECKS else game.tactics[place]
            yield f"{card.in_full()} for {goods(card.cost)}"
        else:
            yield game.governors[place].in_full()


def _player(game: Outremer, player: Player) -> Iterator[str]:
    coins = counted(player.coins, "{} coin{s}")
    yield (
        f"{player}, {player.state or 'no state yet'}: {player.score} influence, "
        f"sainthood {player.sainthood}, {coins}, {player.reserve} in "
        f"reserve. Goods: {goods(player.goods)}. Spent: {goods(player.spent)}."
    )
    hand, pieces = player.hand, members(player.bishops.placed)
    bulls = hand.bulls & (bit(player.bull) if player.has_bull else -1)
    holdings = {
        "Bishops": "; ".join(bishop_words(player, piece) for piece in pieces),
        "Bull": _listed(among(game.bulls, bulls | player.granted_bulls), 1),
        "Tactics": _listed(among(game.all_tactics, hand.tactics), len(game.starting_tactics)),
        "Buildings": _listed(among(game.buildings, player.buildings & ~player.spent_buildings)),
        "Spent buildings": _listed(among(game.buildings, player.spent_buildings)),
        "Rescripts": _listed(among(game.rescripts, hand.rescripts), hand.rescript_count),
        "Spies in hand": _listed(
            among(game.spies, hand.secret[Deck.SPIES]), hand.sizes[Deck.SPIES]
        ),
        "Granted governors": _listed(among(game.governors, player.granted_governors)),
    }
    yield from (f"  {title}: {cards}" for title, cards in holdings.items() if cards)
    for target, spy in player.spies_on.items():
        if spy:
            spent = ", spent" * bool(game.spent_spies & bit(spy))
            yield f"  Spy on {target}: {spy.in_full()}{spent}"


def _in_progress(game: Outremer) -> Iterator[str]:
    order, fight = game.order, game.fight
    if order.player:
        yield (
            f"{order.player} is carrying out {'an enhanced' if order.is_enhanced else 'a basic'} "
            f"{order.kind.word}.{f' Discount left: {order.discount}.' * bool(order.discount)}"
            f"{f' Owed: {goods(order.owed)}.' * any(order.owed.values())}"
        )
    if fight.stage in (Stage.PEACE, Stage.GATHERING):
        return
    one, other = (f"{fight.units(it)} of {fight.armies[it].owner or 'the Saracens'}" for it in Side)
    yield (
        f"{'Raid on' if fight.stage == Stage.RAID else 'Battle for'} {fight.city}: "
        f"{one} against {other}. The attacker's lead: {marker(game)}."
    )
    for side, army in fight.armies.items():
        played = army.played << FIRST_SARACEN * (not army.owner)
        if played:
            yield f"  The {side.word} has played: {_listed(among(game.all_tactics, played))}"
