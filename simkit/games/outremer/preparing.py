"""Works out the derived fields of the rules, as plain Python."""

from collections.abc import Iterable, Mapping
from statistics import fmean

from simkit.kernel import Amounts, Data, members

from .components import FIRST_STARTER, GREAT, PrintedTactic, Rules, Tactic
from .vocabulary import Deck, Gain, Symbol

WORTH = {
    **dict.fromkeys(("coins", "steps", "strength", "rout", "restore", "recruit"), 10),
    **dict.fromkeys(("destroy", "reinforce"), 11),
    **dict.fromkeys(("upgrade", "move_bishop", "rescript", "spy"), 15),
    **dict.fromkeys(("coins_per_holy_land", "strength_per_holy_land", "train_bishop"), 20),
    **dict.fromkeys(("build", "pray", "muster", "march", "influence_per_holy_land"), 40),
    **{"influence": 20, "bishop_action": 25, "discard_spy": 10, "move_in": 8, "discard_tactic": 3},
    **{"lose_coins": -10, "lose_units": -10, "lose_level": -15, "lose_bishop": -30},
}
"""A rough worth for each effect, in tenths of a good. No rule depends on it."""

_SHIFTS = {"strength": 10, "destroy": 10, "rout": 10, "reinforce": 10, "strength_per_holy_land": 20}
_CHANCES = {
    **{"build": 0.4, "pray": 0.55, "muster": 0.5, "march": 0.5, "upgrade": 0.3, "construct": 0.4},
    **{"gain_bishop": 0.4, "buy_tactic": 0.25, "win_battle": 0.35, "attack": 0.45},
    **{"defend": 0.1, "raided": 0.3},
}
"""A guess at how likely one player is to do each deed in a round."""
_SENT = {Symbol.SEND_TWO: 2, Symbol.SEND_THREE: 3}


def worth(amounts: Mapping[str, int]) -> int:
    return sum(WORTH[word] * amount for word, amount in amounts.items())


def level(cost: Mapping[str, int]) -> int:
    return sum(cost.values())


def neighbours(data: Data) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {key: set() for key in data["cities"]}
    for key, city in data["cities"].items():
        for other in city["roads"]:
            found[key].add(other)
            found[other].add(key)
    return found


def distances_from(start: str, adjacent: Mapping[str, set[str]]) -> dict[str, int]:
    """To each city that can be reached."""
    distances, reached = {start: 0}, [start]
    for city in reached:
        for other in sorted(adjacent[city] - distances.keys()):
            distances[other] = distances[city] + 1
            reached.append(other)
    return distances


def prepare(rules: Rules, data: Data) -> None:
    _prepare_map(rules, data)
    _prepare_tracks(rules, data)
    _prepare_buildings(rules, data)
    _prepare_tactics(rules, data)
    _prepare_other_decks(rules, data)
    _prepare_worths(rules, data)


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def _prepare_map(rules: Rules, data: Data) -> None:
    ids, adjacent = data.ids("cities"), neighbours(data)
    for row, key in enumerate(ids):
        rules.neighbours[row] = _bits(map(ids.index, adjacent[key]))
        rules.central |= rules.cities[row].central << row
        for other, distance in distances_from(key, adjacent).items():
            rules.distances[row][ids.index(other)] = distance


def _prepare_tracks(rules: Rules, data: Data) -> None:
    rules.sainthood.bishops = _bits(data["sainthood"]["bishop_spaces"])
    rules.sainthood.rescripts = _bits(data["sainthood"]["rescript_spaces"])
    saracens = rules.saracens
    for uncovered in range(saracens.track_count + 1):
        symbols = saracens.track[:uncovered]
        saracens.strength[uncovered] = symbols.count(Symbol.STRENGTH)
        saracens.sent[uncovered] = max((_SENT.get(Symbol(one), 1) for one in symbols), default=1)


def _add_to_deck(rules: Rules, deck: int, row: int, goods: int) -> None:
    rules.decks[deck] |= 1 << row
    rules.highest_costs[deck] = max(rules.highest_costs[deck], goods)


def _prepare_buildings(rules: Rules, data: Data) -> None:
    for row, card in enumerate(data["buildings"].values()):
        building, goods = rules.buildings[row], level(card["cost"])
        building.deck = Deck.FREE_BUILDINGS + (goods > 0) + (goods >= GREAT)
        _add_to_deck(rules, building.deck, row, goods)
        set_off = rules.rival_buildings if building.by_rival else rules.own_buildings
        set_off[building.trigger] |= 1 << row
        rules.plain_buildings |= (card["reward"].keys() <= {"coins", "influence"}) << row


def _prepare_tactics(rules: Rules, data: Data) -> None:
    for row, card in enumerate(data["tactics"].values()):
        deck = Deck.TACTICS + (level(card["cost"]) >= GREAT)
        _add_to_deck(rules, deck, row, level(card["cost"]))
        _fill_tactic(rules.cards[row], rules.tactics[row], deck)
    for row in range(rules.starting_tactics_count):
        deck = Deck.STARTING_TACTICS
        _add_to_deck(rules, deck, FIRST_STARTER + row, 0)
        _fill_tactic(rules.cards[FIRST_STARTER + row], rules.starting_tactics[row], deck)
    for row in range(rules.saracen_tactics_count):
        _fill_tactic(rules.saracen_cards[row], rules.saracen_tactics[row], 0)


def words_of(amounts: Amounts) -> dict[str, int]:
    return {Gain(part.kind).word: part.amount for part in amounts.parts[: amounts.count]}


def _fill_tactic(tactic: Tactic, printed: PrintedTactic, deck: int) -> None:
    halves = (printed.upper, printed.upper_hourglass), (printed.lower, printed.lower_hourglass)
    for half, (at_once, hourglass) in zip(tactic.halves, halves, strict=True):
        half.at_once, half.hourglass, now = at_once, hourglass, words_of(at_once)
        half.shift = sum(_SHIFTS.get(word, 0) * amount for word, amount in now.items())
        half.moves_in = now.get("move_in", 0)
        half.worth = worth(now) + worth(words_of(hourglass)) // 2
    tactic.deck, tactic.power = deck, min(half.worth for half in tactic.halves)


def _prepare_other_decks(rules: Rules, data: Data) -> None:
    starters = _bits(realm.governor for realm in rules.states[: rules.states_count])
    rules.decks[Deck.GOVERNORS] = (1 << rules.governors_count) - 1 & ~starters
    rules.decks[Deck.SPIES] = (1 << rules.spies_count) - 1
    rules.decks[Deck.BULLS] = (1 << rules.bulls_count) - 1
    for row, rescript in enumerate(rules.rescripts[: rules.rescripts_count]):
        rules.decks[Deck.RESCRIPTS + rescript.level - 1] |= 1 << row
        rules.rescripts_of_good[rescript.good] |= 1 << row
    rules.market_sizes[Deck.FREE_BUILDINGS] = 1
    for deck, size in data["markets"].items():
        rules.market_sizes[Deck[deck.upper()]] = size


def _prepare_worths(rules: Rules, data: Data) -> None:
    worths = rules.worths
    for gain in Gain:
        worths.gains[gain] = WORTH[gain.word]
    for row, card in enumerate(data["buildings"].values()):
        doers = rules.players - 1 if card["by_rival"] else 1
        chance = 1 - (1 - _CHANCES[card["trigger"]]) ** doers
        worths.buildings[row] = round(worth(card["reward"]) * chance)
    for row, card in enumerate(data["spies"].values()):
        worths.spies[row] = round(worth(card["reward"]) * _CHANCES[card["trigger"]])
    for row, card in enumerate(data["rescripts"].values()):
        worths.rescripts[row] = max(worth(card["reward"]), WORTH["coins"])
    powers = [card.power for card in rules.cards]
    of_deck: dict[int, list[int]] = {
        **dict.fromkeys(range(Deck.TACTICS), worths.buildings),
        **dict.fromkeys((Deck.TACTICS, Deck.GREAT_TACTICS, Deck.STARTING_TACTICS), powers),
        **dict.fromkeys((Deck.RESCRIPTS, Deck.GREAT_RESCRIPTS), worths.rescripts),
        Deck.SPIES: worths.spies,
    }
    for deck, each in of_deck.items():
        worths.decks[deck] = round(fmean([each[row] for row in members(rules.decks[deck])] or [0]))
    saracen = rules.saracen_cards[: rules.saracen_tactics_count]
    worths.saracen_power = round(fmean(card.power for card in saracen))
