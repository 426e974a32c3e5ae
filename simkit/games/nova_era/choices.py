"""The choices that effects, disasters, Civil War and the Dark Age leave to a player (NE-G12)."""

from simkit.kernel import Effect, Moves, interrupt, offer, pop_lowest, rule, take_next, total

from .components import Rules
from .decks import drop_start_card
from .dice import is_repeat, return_die
from .gains import pay, receive
from .ledger import From, Ledger
from .moves import NO_DIE, offer_card, read
from .state import Player, State
from .tableau import damage, damageable, play_card, recount, restore, retire
from .unrest import drop_dice
from .vocabulary import RESOURCES, Act, Banner, Cause, Gain, Place, Step

FROM_HAND = 1
"""The last argument of a `RETIRE` that boxes a starting card, which it names only by position."""


@rule
def needs_choice(state: State, rules: Rules, step: Effect) -> bool:
    """Whether an entry of the queue has anything to choose from."""
    player, kind = state.players[step.seat], step.kind
    if kind == Gain.PAY:
        return total(player.resources) > step.amount
    if kind == Gain.DAMAGE:
        return damageable(rules, player) > 0
    if kind == Gain.RETIRE or kind == Step.RUIN:
        return total(player.counts) > 0
    if kind == Step.STRIKE or kind == Step.CIVIL_WAR:
        return player.counts[step.detail] > 0
    if kind == Gain.REPAIR:
        return player.damaged > 0
    if kind == Gain.COPY:
        return _rival_personalities(state, rules, step.seat) > 0
    if kind == Step.KEEP:
        return player.start_size > rules.start.cards_kept
    return Gain.ANY <= kind < Step.OBSOLESCENCE


@rule
def _rival_personalities(state: State, rules: Rules, seat: int) -> int:
    count = 0
    for rival in range(rules.players):
        count += 0 if rival == seat else state.players[rival].personalities
    return count


@rule
def offer_choices(state: State, rules: Rules, step: Effect, moves: Moves) -> None:
    player, kind = state.players[step.seat], step.kind
    if kind == Gain.ANY or kind == Gain.PAY:
        _offer_resources(player, kind, moves)
    elif kind == Step.LOSE_DIE:
        for slot in range(player.dice.size):
            if not is_repeat(player.dice, slot):
                offer(moves, Act.GIVE_UP_DIE, 0, 0, slot)
    elif kind == Step.KEEP:
        for position in range(player.start_size):
            offer_card(moves, Act.RETIRE, position, FROM_HAND)
    elif kind == Step.NAME_COLOUR:
        offer_card(moves, Act.DEVELOP, step.detail, NO_DIE, rules.cards[step.detail].colour)
        offer_card(moves, Act.DEVELOP, step.detail, NO_DIE, rules.cards[step.detail].or_colour)
    else:
        for seat in range(rules.players):
            if (seat != step.seat) == (kind == Gain.COPY):
                _offer_played(state, rules, state.players[seat], step, moves)
        if kind == Gain.REPAIR:
            offer(moves, Act.END_REPAIR)


@rule
def _offer_resources(player: Player, kind: int, moves: Moves) -> None:
    for resource in range(RESOURCES):
        if kind == Gain.ANY:
            offer(moves, Act.TAKE, resource)
        elif player.resources[resource]:
            offer(moves, Act.PAY, resource)


@rule
def _offer_played(state: State, rules: Rules, owner: Player, step: Effect, moves: Moves) -> None:
    for index in range(owner.tableau.size):
        card = owner.tableau.cards[index]
        colour = state.spots[card].colour
        if state.spots[card].place == Place.DAMAGED:
            if step.kind == Gain.REPAIR:
                offer_card(moves, Act.RESTORE, card)
        elif step.kind == Gain.COPY:
            if colour == Banner.NONE:
                offer_card(moves, Act.COPY, card)
        elif step.kind == Gain.RETIRE or step.kind == Step.RUIN:
            if colour != Banner.NONE:
                offer_card(moves, Act.RETIRE, card)
        elif _may_damage(rules, step, colour):
            offer_card(moves, Act.DAMAGE, card)


@rule
def _may_damage(rules: Rules, step: Effect, colour: int) -> bool:
    if step.kind == Gain.DAMAGE:
        return colour != Banner.NONE or rules.effects_damage_personalities
    return step.kind != Gain.REPAIR and colour == step.detail


@rule
def apply_choice(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, subject, slot, colour = read(action)
    kind, seat, amount, detail = take_next(state.pending)
    player = state.players[seat]
    if amount > 1 and act != Act.END_REPAIR and act != Act.COPY:
        interrupt(state.pending, kind, seat, amount - 1, detail)
    if act == Act.TAKE:
        receive(state, ledger, seat, subject, 1)
    elif act == Act.PAY:
        pay(state, ledger, seat, subject, 1)
    elif kind == Step.KEEP:
        number = start_card_at(player, subject)
        drop_start_card(player, number)
        player.start_boxed |= 1 << number
    elif act == Act.GIVE_UP_DIE:
        return_die(state, player.dice, slot)
        drop_dice(player.dice, rules.dark_age.drop if amount == 1 else 0)
    elif act == Act.COPY:
        player.token.holder, player.token.target, player.token.used = detail, subject, 0
        recount(state, rules, seat)
    elif act == Act.DEVELOP:
        play_card(state, rules, ledger, seat, subject, colour, From.GRANT)
    elif act != Act.END_REPAIR:
        _turn_over(state, rules, ledger, act, subject, _cause(kind))


@rule
def _turn_over(state: State, rules: Rules, ledger: Ledger, act: int, card: int, cause: int) -> None:
    if act == Act.DAMAGE:
        damage(state, rules, ledger, card, cause)
    elif act == Act.RETIRE:
        retire(state, rules, ledger, card, cause)
    else:
        restore(state, rules, ledger, card)


@rule
def _cause(kind: int) -> int:
    if kind == Step.CIVIL_WAR:
        return Cause.CIVIL_WAR
    return Cause.DISASTER if kind == Step.STRIKE or kind == Step.RUIN else Cause.CARD_EFFECT


@rule
def start_card_at(player: Player, position: int) -> int:
    """The place in its deck of one of a player's starting cards."""
    number, rest = 0, player.start_cards
    for _ in range(position + 1):
        number, rest = pop_lowest(rest)
    return number
