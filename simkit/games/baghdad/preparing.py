"""Works out the rules' derived fields, once for a run."""

from simkit.kernel import NO_ROW, Amounts, Data

from .components import (
    FIRST_NIGHT,
    FIRST_PORT,
    FIRST_STARTING,
    LONGEST_WAIT,
    MOST_EFFORT,
    PORTS,
    SPACES,
    START,
    Rules,
)
from .foresight import GOOD_BITS, WORTHS
from .vocabulary import Ground, Line, Part

TWO_PLAYER_SIDE = 2
"""The most players on the palace's smaller side, where the base and dome are one piece."""


def prepare(rules: Rules, data: Data) -> None:
    rules.top_favour = rules.favour_track_count // 2
    _prepare_cards(rules)
    _prepare_boards(rules, data)
    _prepare_city(rules)
    _prepare_river(rules)
    _prepare_palace(rules)
    _prepare_worths(rules)


def _prepare_cards(rules: Rules) -> None:
    for row, day in enumerate(rules.day_cards[: rules.day_cards_count]):
        card = rules.cards[row]
        card.icons, card.needs, card.reward = day.icons, day.needs, day.reward
        card.copies = day.copies if day.players <= rules.players else 0
    for row, night in enumerate(rules.night_cards[: rules.night_cards_count]):
        card = rules.cards[FIRST_NIGHT + row]
        card.icons, card.needs, card.points = night.icons, night.needs, night.points
        card.copies = night.copies if night.players <= rules.players else 0
    for row, starting in enumerate(rules.starting_cards[: rules.starting_cards_count]):
        card = rules.cards[FIRST_STARTING + row]
        card.icons, card.reward = starting.icons, starting.reward


def _prepare_boards(rules: Rules, data: Data) -> None:
    for board, cells in zip(rules.boards, data["boards"].values(), strict=False):
        board.boats[: board.boats_count] = sorted(cells["boats"])
        for line in Line:
            for space, needs in enumerate(cells[line.word], start=line * SPACES):
                board.lines[line] |= 1 << space
                board.needs[space] = needs
    for row, reward in enumerate(rules.board_rewards[: rules.board_rewards_count]):
        for kind, space in ((reward.above, reward.above_space), (reward.below, reward.below_space)):
            reward.spaces |= 1 << (kind * SPACES + space - 1)
        board = rules.boards[reward.board]
        board.rewards[board.rewards_count] = row
        board.rewards_count += 1


def _prepare_city(rules: Rules) -> None:
    for row, location in enumerate(rules.locations[: rules.locations_count]):
        for slot in location.connected[: location.connected_count]:
            location.neighbours |= 1 << slot
        if location.ground != Ground.SITE or location.players <= rules.players:
            rules.quadrants[location.quadrant - 1] |= 1 << row
            rules.grounds[location.ground] |= 1 << row
    for row, building in enumerate(rules.buildings[: rules.buildings_count]):
        rules.levels[building.level - 1] |= (not building.banned) << row


def _prepare_river(rules: Rules) -> None:
    before = {row: space.after for row, space in enumerate(rules.river[: rules.river_count])}
    before |= {FIRST_PORT + row: port.after for row, port in enumerate(rules.ports)}
    for water in before:
        behind = water
        while behind != START:
            behind = START if before[behind] == NO_ROW else before[behind]
            rules.downstream[behind] |= 1 << water
            rules.distances[water] += 1
    for row, slot in enumerate(rules.port_slots[: rules.port_slots_count]):
        if not (slot.neutral and rules.players <= rules.neutral_up_to):
            port = rules.ports[slot.port]
            port.slots[port.slots_count] = row
            port.slots_count += 1


def _prepare_palace(rules: Rules) -> None:
    side = int(rules.players > TWO_PLAYER_SIDE)
    absent = (Part.BASE_AND_DOME,) if side else (Part.BASE, Part.DOME)
    for row, piece in enumerate(rules.pieces[: rules.pieces_count]):
        piece.place, piece.spot = PORTS + piece.columns[side] - 1, piece.spots[side]
        rules.pieces_of[piece.part] |= (piece.part not in absent) << row
    for row, space in enumerate(rules.palace_spaces[: rules.palace_spaces_count]):
        rules.spaces_for[space.part] |= 1 << row


def _worth(reward: Amounts) -> int:
    return sum(WORTHS[part.kind] * part.amount for part in reward.parts[: reward.count])


def _prepare_worths(rules: Rules) -> None:
    worths = rules.worths
    worths.cards[:] = [_worth(card.reward) + 10 * card.points for card in rules.cards]
    worths.buildings[:] = [_worth(building.effect) for building in rules.buildings]
    worths.board_rewards[:] = [_worth(row.reward) for row in rules.board_rewards]
    worths.port_slots[:] = [_worth(slot.reward) for slot in rules.port_slots]
    for books in range(len(worths.library)):
        area = [_worth(row.reward) for row in rules.library if row.books == books and row.spaces]
        worths.library[books] = sum(area) // max(len(area), 1)
    for row, piece in enumerate(rules.pieces):
        costs = ((1 << cost) - 1 << GOOD_BITS * good for good, cost in enumerate(piece.cost))
        worths.piece_costs[row] = sum(costs)
    for turns in range(LONGEST_WAIT + 1):
        worths.chances[turns][:] = [_chance(turns, effort) for effort in range(MOST_EFFORT + 1)]


def _chance(turns: int, effort: int) -> int:
    """A guess that falls with the effort, in tenths of a turn, and with its share of the time."""
    if not (turns and effort):
        return 0 if effort else 100
    return max(90 - 9 * effort // (2 * turns), 0) * (100 - effort) // 100
