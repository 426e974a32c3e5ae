"""A turn's cards: slide, play, draw and refill (BG-16 to BG-25, BG-75 to BG-80)."""

from simkit.kernel import Moves, draw_from, is_recorded, note, offer, pop_lowest, rule, total

from .components import FIRST_NIGHT, FIRST_STARTING, TILE_SETS, Rules
from .gains import count_icons, gain, owe
from .holdings import is_night, meets, tally, under_rivals
from .ledger import PERCENT, Ledger
from .scoring import record_end, record_round
from .state import NONE, Player, Source, State
from .vocabulary import KINDS, Act, Ground, Group, Icon, Origin, Step, Tally


@rule
def begin_turn(state: State, rules: Rules, seat: int) -> None:
    row = state.players[seat].row
    for slot in range(rules.row_slots, 0, -1):
        row[slot] = row[slot - 1]
    row[0] = NONE
    state.seat, state.acted, state.resolved = seat, False, 0
    state.step = Step.PLAY if row[rules.row_slots] == NONE else Step.CHECK


@rule
def lacks_what_can_be_bought(rules: Rules, player: Player) -> bool:
    """Whether the departing card is missed now, and only for what bonus actions give."""
    needs, lacks = rules.cards[player.row[rules.row_slots]].needs, False
    for index in range(needs.count):
        if tally(player, needs.parts[index].kind) < needs.parts[index].amount:
            if needs.parts[index].kind < Tally.RIVER_BOATS:
                return False
            lacks = True
    return lacks


@rule
def check_card(state: State, rules: Rules, ledger: Ledger) -> None:
    player = state.players[state.seat]
    card = player.row[rules.row_slots]
    is_met = meets(player, rules.cards[card].needs)
    if card >= FIRST_STARTING:
        note(ledger.starting_resolved, state.seat, card - FIRST_STARTING)
    elif card < FIRST_NIGHT:
        state.discarded[card] += 1
        note(ledger.day_checked, state.seat, card, PERCENT if is_met else 0)
        ledger.players[state.seat].day_cards[0 if is_met else 1] += 1
    else:
        _settle_night_card(state, rules, ledger, card, is_met)
    if is_met:
        gain(state, ledger, rules.cards[card].reward, Origin.CARDS)


@rule
def _settle_night_card(state: State, rules: Rules, ledger: Ledger, card: int, is_met: bool) -> None:
    player = state.players[state.seat]
    note(ledger.night_checked, state.seat, card - FIRST_NIGHT, PERCENT if is_met else 0)
    ledger.players[state.seat].night_cards[0 if is_met else 1] += 1
    if is_met:
        state.discarded[card] += 1
        player.counts[Tally.NIGHT_CARDS] += 1
        player.night_points += rules.cards[card].points
    else:
        state.missed[card - FIRST_NIGHT] += 1


@rule
def discard(rules: Rules, player: Player) -> None:
    """Only now, with its reward resolved, do the departing card's icons stop counting."""
    count_icons(player, rules.cards[player.row[rules.row_slots]].icons, -1)
    player.row[rules.row_slots] = NONE


@rule
def offer_hand(player: Player, moves: Moves) -> None:
    for place in range(player.hand_size):
        if place_in_hand(player, player.hand[place]) == place:
            offer(moves, Act.PLAY, player.hand[place])


@rule
def place_in_hand(player: Player, card: int) -> int:
    place = 0
    while player.hand[place] != card:
        place += 1
    return place


@rule
def play_card(state: State, rules: Rules, ledger: Ledger, card: int) -> None:
    player = state.players[state.seat]
    player.hand_size -= 1
    player.hand[place_in_hand(player, card)] = player.hand[player.hand_size]
    player.hand[player.hand_size] = NONE
    player.row[0], state.step = card, Step.VIZIER
    player.played += 1
    count_icons(player, rules.cards[card].icons, 1)
    if rules.cards[card].icons[Icon.BOAT]:
        owe(state, Step.BOATS, player.counts[Tally.BOAT])
    if player.played == 1 and state.granted_count:
        _give_granted_rewards(state, rules, ledger)


@rule
def _give_granted_rewards(state: State, rules: Rules, ledger: Ledger) -> None:
    """With any that lie between granted tiles, which are the only tiles so far."""
    player = state.players[state.seat]
    board = rules.boards[player.board]
    for index in range(board.rewards_count):
        if not rules.board_rewards[board.rewards[index]].spaces & ~player.used:
            owe(state, Step.BOARD_REWARD, board.rewards[index])
    for index in range(state.granted_count):
        item = state.granted[index]
        if item.seat == state.seat and item.group == Group.LIBRARY:
            gain(state, ledger, rules.library[item.row].reward, Origin.LIBRARY)
        elif item.seat == state.seat and item.group == Group.TILES:
            owe(state, Step.TILE_GIFT, item.row)


@rule
def offer_display(state: State, rules: Rules, moves: Moves) -> None:
    for slot in range(rules.display_slots):
        if state.display[slot] != NONE:
            offer(moves, Act.DRAW, slot)


@rule
def draw_card(state: State, rules: Rules, ledger: Ledger, slot: int) -> None:
    player = state.players[state.seat]
    if is_recorded(ledger.day_offered):
        _record_draft(state, rules, ledger, state.display[slot])
    player.hand[player.hand_size], state.display[slot] = state.display[slot], NONE
    player.hand_size += 1
    state.undrawn -= 1
    state.step = Step.NEXT_TURN
    owe(state, Step.REFILL, slot)


@rule
def _record_draft(state: State, rules: Rules, ledger: Ledger, drawn: int) -> None:
    for slot in range(rules.display_slots):
        card = state.display[slot]
        if is_night(card):
            note(ledger.night_offered, state.seat, card - FIRST_NIGHT)
        elif card != NONE:
            note(ledger.day_offered, state.seat, card)
    if is_night(drawn):
        note(ledger.night_drafted, state.seat, drawn - FIRST_NIGHT, state.round + 1)
    else:
        note(ledger.day_drafted, state.seat, drawn, state.round + 1)


@rule
def refill_display(state: State, rules: Rules, slot: int) -> None:
    """The left half draws on the day deck and the right on the night deck, while each lasts."""
    days, nights = total(state.day_deck), total(state.night_deck)
    if days and (2 * slot < rules.display_slots or not nights):
        state.display[slot] = draw_from(state, Source.DAY_DECK, state.day_deck)
    elif nights:
        state.display[slot] = FIRST_NIGHT + draw_from(state, Source.NIGHT_DECK, state.night_deck)


@rule
def slots_to_refill(state: State, rules: Rules) -> int:
    slots = rules.grounds[Ground.SLOT] & ~under_rivals(state, rules, NONE)
    for kind in range(KINDS):
        slots &= ~state.tiles_of[kind]
    return slots


@rule
def refill_city(state: State, rules: Rules) -> None:
    slots = slots_to_refill(state, rules)
    while slots:
        if not state.second_set_used and not total(state.bag):
            state.second_set_used = True
            fill_bag(state, rules, TILE_SETS - 1)
        if not total(state.bag):
            return
        slot, slots = pop_lowest(slots)
        state.city[slot] = draw_from(state, Source.BAG, state.bag)
        state.tiles_of[rules.tiles[state.city[slot]].kind] |= 1 << slot


@rule
def fill_bag(state: State, rules: Rules, tile_set: int) -> None:
    for tile in range(rules.tiles_count):
        state.bag[tile] = rules.tiles[tile].copies[tile_set]


@rule
def next_turn(state: State, rules: Rules, ledger: Ledger) -> None:
    """A player with no cards is skipped, and when nobody has one the game ends."""
    later = 1
    while (
        later <= rules.players and not state.players[(state.seat + later) % rules.players].hand_size
    ):
        later += 1
    is_over = later > rules.players
    if is_over and ledger.kept:
        record_end(state, rules, ledger)
    state.turns += 1
    if state.seat + later >= rules.players:
        state.round += 1
        record_round(state, rules, ledger)
    if is_over:
        state.step = Step.OVER
    else:
        begin_turn(state, rules, (state.seat + later) % rules.players)
