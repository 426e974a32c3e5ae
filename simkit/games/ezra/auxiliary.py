"""What a turn may add to its main action: a trade or a flip, a Trader, an Elder (EZ-73 to 83)."""

from simkit.kernel import (
    NO_ROW,
    Moves,
    has,
    interrupt,
    note,
    offer,
    queue,
    rule,
    take_one,
    unpack,
    upcoming,
)

from .components import Rules, Trade
from .gains import gain, move_workers, pay, pay_owner, receive, trigger_scrolls
from .holdings import side_up
from .ledger import Ledger
from .state import NEUTRAL, NONE, Player, State
from .vocabulary import (
    GOODS,
    RESOURCES,
    TILE_TYPES,
    Act,
    Gain,
    Good,
    Job,
    Origin,
    Power,
    Step,
    TileType,
    Trigger,
)

DEARER = 1
"""The second of a card's two offers."""


@rule
def offer_extras(state: State, rules: Rules, moves: Moves) -> None:
    """Everything that is open at any moment of the turn."""
    player, turn = state.players[state.seat], state.turn
    if not turn.auxiliary_used:
        if player.powers[Power.ANY_TRADE]:
            _offer_visible_trades(state, rules, state.seat, moves)
        elif turn.card != NONE:
            _offer_trade(state, rules, state.seat, turn.card, moves)
        _offer_flips(rules, player, False, moves)
    if player.workers[Job.FREE] and not turn.trader_used:
        _offer_spaces(rules, player, TileType.TRADERS, Act.TRADER, moves)
    if player.workers[Job.FREE] and not turn.elder_used:
        _offer_spaces(rules, player, TileType.ELDERS, Act.ELDER, moves)


@rule
def offer_auxiliary_choices(state: State, rules: Rules, moves: Moves) -> None:
    step = upcoming(state.pending)
    player = state.players[step.seat]
    if step.kind == Gain.FREE_FLIP:
        _offer_flips(rules, player, True, moves)
        return
    offer(moves, Act.DECLINE)
    if step.kind == Step.SELL_MORE:
        _offer_trade(state, rules, step.seat, step.detail, moves)
    elif step.kind == Step.REPEAT_TRADER:
        offer(moves, Act.TRADER, step.detail)
    else:
        if step.kind == Gain.AUXILIARY:
            _offer_visible_trades(state, rules, step.seat, moves)
        _offer_flips(rules, player, False, moves)


@rule
def _offer_spaces(rules: Rules, player: Player, tile_type: int, act: int, moves: Moves) -> None:
    for space in range(side_up(rules, player, tile_type).size):
        if not has(player.staffed[tile_type], space):
            offer(moves, act, space)


@rule
def _offer_flips(rules: Rules, player: Player, free: bool, moves: Moves) -> None:
    for tile_type in range(TILE_TYPES):
        if not has(player.developed, tile_type) and (free or affords(rules, player, tile_type)):
            offer(moves, Act.FLIP, tile_type)


@rule
def affords(rules: Rules, player: Player, tile_type: int) -> bool:
    cost = rules.tiles[player.tiles[tile_type]].cost
    for good in range(GOODS):
        if player.goods[good] < cost[good]:
            return False
    return True


@rule
def trade_of(rules: Rules, card: int) -> Trade:
    return rules.trades[rules.characters[card].trade]


@rule
def toll(state: State, rules: Rules, seat: int, gate: int) -> int:
    return 0 if state.sites[gate].owner == seat else rules.city.toll


@rule
def dearer_price(player: Player, trade: Trade) -> int:
    return max(trade.price - player.powers[Power.OFFER_DISCOUNT], 0)


@rule
def _offer_visible_trades(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    for pile in state.players[seat].piles:
        if pile.height:
            _offer_trade(state, rules, seat, pile.top, moves)


@rule
def _offer_trade(state: State, rules: Rules, seat: int, card: int, moves: Moves) -> None:
    player, trade = state.players[seat], trade_of(rules, card)
    if trade.gate == NO_ROW:
        for resource in range(RESOURCES):
            if trade.rates[resource] and player.goods[resource]:
                offer(moves, Act.SELL, card, resource)
        return
    spare = player.goods[Good.SILVER] - toll(state, rules, seat, trade.gate)
    if spare >= 0:
        offer(moves, Act.TRADE, card)
    if spare >= dearer_price(player, trade):
        offer(moves, Act.TRADE, card, DEARER)


@rule
def apply_extra(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    """These answer the head of the queue if anything waits there. Otherwise the turn pays."""
    act, first, second, _ = unpack(action)
    seat, step = state.seat, NONE
    if state.pending.count:
        step = upcoming(state.pending).kind
        _, seat, _ = take_one(state.pending)
    elif act <= Act.FLIP:
        state.turn.auxiliary_used = True
    if act == Act.TRADE:
        _trade_at_gate(state, rules, ledger, seat, first, second)
    elif act == Act.SELL:
        _sell(state, rules, ledger, seat, first, second, step == Step.SELL_MORE)
    elif act == Act.FLIP:
        flip(state, rules, ledger, seat, first, step == Gain.FREE_FLIP)
    elif act == Act.TRADER:
        _use_trader(state, rules, ledger, first, step == Step.REPEAT_TRADER)
    elif act == Act.ELDER:
        _use_elder(state, rules, ledger, first)
    elif step == Step.AFTER_TRADE:  # The flip was declined, for the silver.
        receive(state, ledger, seat, Good.SILVER, state.players[seat].powers[Power.AFTER_TRADE])


@rule
def _trade_at_gate(
    state: State, rules: Rules, ledger: Ledger, seat: int, card: int, choice: int
) -> None:
    trade = trade_of(rules, card)
    _pay_toll(state, rules, ledger, seat, trade.gate)
    if choice == DEARER:
        pay(state, ledger, seat, Good.SILVER, dearer_price(state.players[seat], trade))
    gain(state, ledger, seat, trade.dearer_offer if choice else trade.offer, Origin.TRADES)
    _finish_trade(state, ledger, seat, card)


@rule
def _pay_toll(state: State, rules: Rules, ledger: Ledger, seat: int, gate: int) -> None:
    owner, silver = state.sites[gate].owner, toll(state, rules, seat, gate)
    ledger.players[seat].tolls_paid += silver
    if owner == NONE:
        pay(state, ledger, seat, Good.SILVER, silver)
        state.gate_silver[gate] += silver
        return
    pay_owner(state, ledger, seat, owner, silver)
    if owner != NEUTRAL:
        ledger.players[owner].tolls_received += silver


@rule
def _sell(
    state: State, rules: Rules, ledger: Ledger, seat: int, card: int, resource: int, again: bool
) -> None:
    pay(state, ledger, seat, resource, 1)
    receive(state, ledger, seat, Good.SILVER, trade_of(rules, card).rates[resource])
    interrupt(state.pending, Step.SELL_MORE, seat, 0, card)
    if not again:
        _finish_trade(state, ledger, seat, card)


@rule
def has_more_to_sell(rules: Rules, player: Player, card: int) -> bool:
    for resource in range(RESOURCES):
        if trade_of(rules, card).rates[resource] and player.goods[resource]:
            return True
    return False


@rule
def _finish_trade(state: State, ledger: Ledger, seat: int, card: int) -> None:
    ledger.players[seat].trades += 1
    note(ledger.character_traded, seat, card)
    if state.players[seat].powers[Power.AFTER_TRADE]:
        queue(state.pending, Step.AFTER_TRADE, seat)


@rule
def flip(state: State, rules: Rules, ledger: Ledger, seat: int, tile_type: int, free: bool) -> None:
    player = state.players[seat]
    tile = rules.tiles[player.tiles[tile_type]]
    for good in range(0 if free else GOODS):
        pay(state, ledger, seat, good, tile.cost[good])
    player.developed |= 1 << tile_type
    note(ledger.tile_flipped, seat, player.tiles[tile_type], state.round + 1)
    gain(state, ledger, seat, tile.flip_reward, Origin.TILES)
    trigger_scrolls(state, rules, ledger, seat, Trigger.FLIP)


@rule
def _use_trader(state: State, rules: Rules, ledger: Ledger, space: int, again: bool) -> None:
    seat, player = state.seat, state.players[state.seat]
    gain_from_tile(state, rules, ledger, seat, TileType.TRADERS, space)
    if again:
        pay(state, ledger, seat, Good.SILVER, player.powers[Power.REPEAT_TRADER])
        return
    state.turn.trader_used = True
    ledger.players[seat].traders_used += 1
    _staff(player, TileType.TRADERS, space, Job.TRADER)
    if player.powers[Power.REPEAT_TRADER]:
        queue(state.pending, Step.REPEAT_TRADER, seat, 0, space)


@rule
def _use_elder(state: State, rules: Rules, ledger: Ledger, space: int) -> None:
    state.turn.elder_used = True
    ledger.players[state.seat].elders_used += 1
    _staff(state.players[state.seat], TileType.ELDERS, space, Job.ELDER)
    gain_from_tile(state, rules, ledger, state.seat, TileType.ELDERS, space)
    trigger_scrolls(state, rules, ledger, state.seat, Trigger.ELDER)


@rule
def _staff(player: Player, tile_type: int, space: int, job: int) -> None:
    player.staffed[tile_type] |= 1 << space
    move_workers(player, Job.FREE, job, 1)


@rule
def gain_from_tile(
    state: State, rules: Rules, ledger: Ledger, seat: int, tile_type: int, space: int
) -> None:
    player = state.players[seat]
    side = side_up(rules, player, tile_type)
    used = ledger.back_used if has(player.developed, tile_type) else ledger.front_used
    note(used, seat, side.rows[space])
    gain(state, ledger, seat, side.spaces[space], Origin.TILES)
