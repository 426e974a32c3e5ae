"""A player's board: skill requirements, city tiles and what they trigger (BG-46 to BG-59)."""

from simkit.kernel import (
    Moves,
    has,
    note,
    offer,
    pop_lowest,
    rule,
    take_next,
    take_one,
    upcoming,
)

from .components import SPACES, Rules
from .gains import flip_students, gain, owe, pay
from .holdings import free_spaces, holds_artifact, icons_for, skill_for
from .ledger import Ledger
from .state import NONE, Player, State
from .vocabulary import ICONS, Act, Gain, Kind, Line, Origin, Step, Tally


@rule
def shortfall(rules: Rules, player: Player, space: int, discount: int) -> int:
    """The icons that students and wild tokens must make up."""
    needs = rules.boards[player.board].needs[space]
    return max(needs - discount - icons_for(player, space // SPACES), 0)


@rule
def offer_spaces(
    rules: Rules, player: Player, line: int, discount: int, choice: int, moves: Moves
) -> None:
    """Each space of a line, with each way to meet it. Houses or architects of one need are alike.

    The action's arguments are the space, the students to flip, and `choice`.
    """
    spaces, offered = free_spaces(rules, player, line), 0
    students, wilds = player.students[skill_for(line)], player.stock[Gain.WILDS]
    while spaces:
        space, spaces = pop_lowest(spaces)
        needs = rules.boards[player.board].needs[space]
        if line >= Line.HOUSES and has(offered, needs):
            continue
        offered |= 1 << needs
        lacking = shortfall(rules, player, space, discount)
        for flipped in range(max(lacking - wilds, 0), min(lacking, students) + 1):
            offer(moves, line, space - line * SPACES, flipped, choice)


@rule
def use_space(
    state: State, rules: Rules, ledger: Ledger, space: int, students: int, discount: int
) -> None:
    player = state.players[state.seat]
    pay(state, ledger, Gain.WILDS, shortfall(rules, player, space, discount) - students)
    flip_students(state, ledger, skill_for(space // SPACES), students)
    player.used |= 1 << space
    ledger.players[state.seat].actions[space // SPACES] += 1


@rule
def take_tile(state: State, rules: Rules, ledger: Ledger, slot: int, space: int) -> None:
    player, tile = state.players[state.seat], state.city[slot]
    state.city[slot] = NONE
    state.tiles_of[rules.tiles[tile].kind] ^= 1 << slot
    lay_tile(rules, player, tile, space)
    note(ledger.tile_taken, state.seat, tile, rules.boards[player.board].needs[space])
    _trigger_effects(state, rules, tile, space)


@rule
def lay_tile(rules: Rules, player: Player, tile: int, space: int) -> None:
    kind = rules.tiles[tile].kind
    if kind != Kind.ARTIFACT:
        player.counts[kind] += 1
    elif not holds_artifact(player, tile):
        player.counts[Tally.ARTIFACT_TYPES] += 1
        player.face_up |= 1 << space
        player.artifact_points += rules.boards[player.board].artifact_points[space]
    player.tiles[space] = tile
    for icon in range(ICONS):
        player.students[icon] += rules.tiles[tile].icons[icon]


@rule
def _trigger_effects(state: State, rules: Rules, tile: int, space: int) -> None:
    """Queue each, and before them the choice of their order."""
    player, waiting = state.players[state.seat], state.pending.count
    board = rules.boards[player.board]
    for index in range(board.rewards_count):
        spaces = rules.board_rewards[board.rewards[index]].spaces
        if has(spaces, space) and spaces & player.used == spaces:
            owe(state, Step.BOARD_REWARD, board.rewards[index])
    if rules.tiles[tile].kind == Kind.BOOK and open_rewards(state, rules, player):
        owe(state, Step.LIBRARY, 1)
    if rules.tiles[tile].gives.count:
        owe(state, Step.TILE_GIFT, tile)
    if state.pending.count > waiting + 1:
        owe(state, Step.ORDER, state.pending.count - waiting)


@rule
def bring_forward(state: State, place: int) -> None:
    """Resolve one of the triggered effects next. The order of any others is chosen after it."""
    pending = state.pending
    triggered = take_next(pending)[2]
    chosen, first = pending.waiting[pending.count - 1 - place], upcoming(pending)
    kind, amount = chosen.kind, chosen.amount
    chosen.kind, chosen.amount = first.kind, first.amount
    take_next(pending)
    if triggered > 2:
        owe(state, Step.ORDER, triggered - 1)
    owe(state, kind, amount)


@rule
def open_rewards(state: State, rules: Rules, player: Player) -> int:
    """Those with a space uncovered, in the library's area for the books held."""
    rewards = 0
    for row in range(rules.library_count):
        reward = rules.library[row]
        if reward.books == player.counts[Tally.BOOKS] and state.covered[row] < reward.spaces:
            rewards |= 1 << row
    return rewards


@rule
def cover_reward(state: State, rules: Rules, ledger: Ledger, row: int) -> None:
    player = state.players[state.seat]
    offered = open_rewards(state, rules, player)
    while offered:
        other, offered = pop_lowest(offered)
        note(ledger.library_offered, state.seat, other)
    note(ledger.library_taken, state.seat, row, state.round + 1)
    take_next(state.pending)
    state.covered[row] += 1
    player.library_tokens += 1
    gain(state, ledger, rules.library[row].reward, Origin.LIBRARY)


@rule
def take_skill_tile(state: State, rules: Rules, ledger: Ledger, row: int) -> None:
    offered = state.skill_tiles
    while offered:
        other, offered = pop_lowest(offered)
        note(ledger.skill_offered, state.seat, other)
    note(ledger.skill_taken, state.seat, row, state.round + 1)
    take_one(state.pending)
    state.skill_tiles ^= 1 << row
    player = state.players[state.seat]
    player.skill_tile = row
    player.counts[Tally.ANVIL + rules.skill_tiles[row].icon] += 1


@rule
def apply_effect(state: State, rules: Rules, ledger: Ledger, act: int, choice: int) -> None:
    if act == Act.ORDER:
        bring_forward(state, choice)
    elif act == Act.LIBRARY:
        cover_reward(state, rules, ledger, choice)
    else:
        take_skill_tile(state, rules, ledger, choice)
