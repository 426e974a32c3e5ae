"""The small choices that a reward, a food bill or a full store leaves to a player."""

from simkit.kernel import Moves, has, interrupt, offer, rule, take_next, take_one, unpack

from .components import SPACES_ON_A_TILE, Rules
from .gains import add_points, move_workers, pay, pay_food, receive
from .holdings import food_from_silver
from .ledger import Ledger
from .state import Player, State
from .tracks import bless
from .vocabulary import BASICS, BLESSINGS, RESOURCES, Act, Gain, Good, Job, Origin, Step, TileType


@rule
def offer_choices(rules: Rules, player: Player, kind: int, amount: int, moves: Moves) -> None:
    if kind == Gain.BASIC:
        for basic in range(BASICS):
            offer(moves, Act.BASIC, basic)
    elif kind == Gain.WILD_BLESSING:
        for colour in range(BLESSINGS):
            if player.blessings[colour] < rules.blessing_sets_count:
                offer(moves, Act.BLESSING, colour)
    elif kind == Gain.RETRIEVE:
        _offer_retrievals(player, moves)
    elif kind == Gain.LOSE_FOOD:
        for bought in range(min(amount, food_from_silver(rules, player)) + 1):
            offer(moves, Act.PAY_FOOD, bought)
    else:
        for resource in range(RESOURCES):
            if player.goods[resource]:
                offer(moves, Act.DISCARD, resource)


@rule
def _offer_retrievals(player: Player, moves: Moves) -> None:
    for tile_type in range(TileType.TRADERS, TileType.ELDERS + 1):
        for space in range(SPACES_ON_A_TILE):
            if has(player.staffed[tile_type], space):
                offer(moves, Act.RETRIEVE, tile_type, space)


@rule
def apply_choice(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, second, _ = unpack(action)
    if act == Act.PAY_FOOD:
        _, seat, owed, origin = take_next(state.pending)
        lose_food(state, rules, ledger, seat, owed, first, origin)
        return
    _, seat, _ = take_one(state.pending)
    if act == Act.BASIC:
        receive(state, ledger, seat, first, 1)
    elif act == Act.BLESSING:
        bless(state, rules, ledger, seat, first, 1)
    elif act == Act.RETRIEVE:
        state.players[seat].staffed[first] ^= 1 << second
        job = Job.TRADER if first == TileType.TRADERS else Job.ELDER
        move_workers(state.players[seat], job, Job.FREE, 1)
    else:
        pay(state, ledger, seat, first, 1)
        ledger.players[seat].discards += 1
        interrupt(state.pending, Step.STORE, seat)


@rule
def lose_food(
    state: State, rules: Rules, ledger: Ledger, seat: int, owed: int, bought: int, origin: int
) -> None:
    """Food in hand must be paid, and each that is lacking costs points (EZ-90, EZ-92)."""
    player = state.players[seat]
    lacking = max(owed - bought - player.goods[Good.FOOD], 0)
    pay_food(state, rules, ledger, seat, owed - lacking, bought)
    add_points(state, ledger, seat, -lacking * rules.hunger_penalty, origin)
    if origin == Origin.HUNGER:
        player.times_fed += 1
        ledger.players[seat].unfed += lacking
