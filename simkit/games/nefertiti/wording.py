"""Nefertiti in the rulebook's words."""

from collections.abc import Iterator

from simkit.kernel import Data, Wording, unpack, upcoming

from .money import lesser_share
from .scoring import score
from .stalls import square_at, square_of
from .state import (
    EMPTY,
    FIRST_LOWER,
    SLOTS,
    UPPER,
    Act,
    Condition,
    Market,
    Player,
    Power,
    Rules,
    State,
    Step,
    Symbol,
)
from .turn import slots_bought

_SLOT_NAMES = ("upper", "left", "middle", "right")
_SYMBOLS = {Symbol.SINGLE: "Single Card", Symbol.EXTRA: "Extra Card"}
_CONDITIONS = {
    Condition.TOTAL: "bids total {}",
    Condition.COLOURS: "{} colours are present",
    Condition.SERVANTS: "{} servants are present",
    Condition.ODD_BIDS: "{} bids are odd",
    Condition.CONSECUTIVE: "{} consecutive squares are filled",
    Condition.CHAIN: "{} adjacent squares form a chain",
    Condition.DIAGONAL: "a diagonal of {} is filled",
    Condition.DICE: "two dice total a bid",
}


def action(state: State, rules: Rules, data: Data, action: int) -> str:
    kind, first, second, _ = unpack(action)
    if kind == Act.PLACE:
        square = _square(rules, state.markets[first], second)
        return f"bid {square} in {data.name('markets', first)}"
    if kind == Act.FORCE_CLOSE:
        return f"close {data.name('markets', first)}"
    if kind == Act.RECRUIT:
        return f"recruit the {data.name('characters', first)}{_target(state, rules, data, action)}"
    if kind in (Act.GIVE, Act.LOSE_CARD):
        return f"{'give' if kind == Act.GIVE else 'lose'} a {data.name('cards', first)}"
    if kind == Act.NO_CHARACTER:
        return "recruit nobody"
    market = state.markets[state.closing.market]
    if kind == Act.TAKE_MONEY:
        return f"take {lesser_share(rules, market.reserve)} Deben"
    slots = [slot for slot in range(SLOTS) if slots_bought(action) >> slot & 1]
    gifts = " and ".join(_gift(data, market, slot) for slot in slots)
    return f"pay {square_of(rules, market, 0).bid} for {gifts}"


def _target(state: State, rules: Rules, data: Data, action: int) -> str:
    _, row, target, detail = unpack(action)
    match rules.characters[row].power:
        case Power.SCRIBE:
            return f" to score {data.name('gifts', target)}"
        case Power.ROYAL_SERVANT:
            return f" against {data.name('gifts', target)}"
        case Power.TREASURER:
            return f" to draw on {data.name('markets', target)}"
        case Power.THIEF:
            gift = _gift(data, state.markets[target], detail)
            return f" to take {gift} from {data.name('markets', target)}"
        case Power.MERCHANT:
            return f" to take seat {detail + 1}'s {data.name('cards', target)}"
    return ""


def _gift(data: Data, market: Market, slot: int) -> str:
    seal = " with its seal" if slot == UPPER and market.has_seal else ""
    return f"the {_SLOT_NAMES[slot]} {data.name('cards', market.slots[slot])}{seal}"


def _square(rules: Rules, market: Market, place: int) -> str:
    square = square_at(rules, market, place)
    notes = ["coin"] * square.coin + ([_SYMBOLS[Symbol(square.symbol)]] if square.symbol else [])
    bids = [square_at(rules, market, other).bid for other in range(rules.stalls[market.stall].size)]
    if bids.count(square.bid) > 1:
        notes.append(f"square {place + 1}")
    return f"{square.bid} ({', '.join(notes)})" if notes else str(square.bid)


def outcome(before: State, after: State, rules: Rules, data: Data) -> str:
    return "\n".join(_changes(before, after, rules, data))


def _changes(before: State, after: State, rules: Rules, data: Data) -> Iterator[str]:
    step = upcoming(before.pending)
    if step.kind == Step.ROLL:
        yield f"The dice show {after.last_roll}."
    if step.kind == Step.REFILL and after.akhenaton_seen:
        yield f"Akhenaton appears: {data.name('markets', step.amount)} stays closed for good."
    elif step.kind == Step.REFILL:
        yield f"Opens: {_market(after, rules, data, step.amount)}"
    for seat in range(rules.players):
        for change in _gains_and_losses(before.players[seat], after.players[seat], step.kind, data):
            yield f"Seat {seat + 1} {change}."
    for index, (old, new) in enumerate(zip(before.markets, after.markets, strict=True)):
        closes = index == after.closing.market or new.times_resolved > old.times_resolved
        if closes and index != before.closing.market:
            yield f"{data.name('markets', index)} closes."
    for seat in range(rules.players):
        if after.players[seat].defaults > before.players[seat].defaults:
            yield f"Seat {seat + 1} cannot pay the top bid."


def _gains_and_losses(was: Player, now: Player, step: int, data: Data) -> Iterator[str]:
    if now.deben > was.deben and step != Step.LESSER_BID:
        yield f"gains {now.deben - was.deben} Deben"
    if now.prestige > was.prestige:
        yield f"gains {now.prestige - was.prestige} prestige"
    if step == Step.CHARACTER:
        for card, name in enumerate(data.names("cards").values()):
            if now.cards[card] < was.cards[card]:
                yield f"discards {was.cards[card] - now.cards[card]} {name}"


def _market(state: State, rules: Rules, data: Data, index: int) -> str:
    market = state.markets[index]
    stall = rules.stalls[market.stall]
    closes = _CONDITIONS[Condition(stall.condition)].format(stall.target)
    if stall.or_servants:
        closes += f" or {_CONDITIONS[Condition.SERVANTS].format(stall.or_servants)}"
    cards = ["-" if card == EMPTY else data.name("cards", card) for card in market.slots]
    bids = "".join(
        f" Seat {market.servants[rank].seat + 1} bids {square_of(rules, market, rank).bid}."
        for rank in range(market.servant_count)
    )
    return (
        f"{data.name('stalls', market.stall)} ({f'until {closes}' if market.is_open else 'closed'})"
        f". Reserve {market.reserve}. {cards[UPPER].capitalize()}{' and seal' * market.has_seal} "
        f"over {', '.join(cards[FIRST_LOWER:])}.{bids}"
    )


def _player(state: State, rules: Rules, data: Data, seat: int) -> str:
    player = state.players[seat]
    held = zip(data.names("cards").values(), player.cards, strict=False)
    cards = ", ".join(f"{count} {name}" for name, count in held if count) or "no gifts"
    return (
        f"Seat {seat + 1}: score {score(state, rules, seat)}, prestige {player.prestige}, "
        f"Deben {player.deben}, seals {player.seals}, servants {player.servants}; {cards}."
    )


def state(state: State, rules: Rules, data: Data) -> str:
    left = zip(data.names("characters").values(), state.characters, strict=False)
    characters = ", ".join(f"{name} ({count})" for name, count in left if count) or "none"
    pile = "Akhenaton has appeared." if state.akhenaton_seen else f"Pile: {state.pile_size + 1}."
    return "\n".join(
        [
            *(_market(state, rules, data, index) for index in range(len(state.markets))),
            f"{pile} Seals in supply: {state.seal_supply}. Characters: {characters}.",
            *(_player(state, rules, data, seat) for seat in range(rules.players)),
        ]
    )


WORDING = Wording(action, state, outcome)
