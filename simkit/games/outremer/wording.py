"""Outremer in the rulebook's words. A secret that the reader does not know arrives here as 0."""

from collections.abc import Callable, Iterator

from simkit.kernel import Amounts, Data, Wording, has, members, unpack, upcoming

from .battle import active_side, tactic
from .bishops import seniors
from .components import FIRST_STARTER, ByGood, Half, Rules
from .fights import marker, saracen_strength
from .piles import rescript_count, rescripts_of, tactics_of
from .preparing import words_of
from .state import ATTACKER, DEFENDER, NONE, SARACENS, State
from .vocabulary import (
    MARKETS,
    ORDERS,
    STATE_BOARD,
    Act,
    Boost,
    Deck,
    Deed,
    Gain,
    Good,
    Group,
    Moment,
    Order,
    Phase,
    Stage,
    Step,
)

_HALVES = ("upper", "lower")
_DECKS = {
    **{Deck.FREE_BUILDINGS: "level-0 building", Deck.BUILDINGS: "level 1-2 building"},
    **{Deck.GREAT_BUILDINGS: "level-4 building", Deck.TACTICS: "level 1-2 tactic"},
    **{Deck.GREAT_TACTICS: "level-4 tactic", Deck.GOVERNORS: "governor"},
}
_PASSES: dict[int, str] = {
    **{Step.ORDER: "finish the order", Step.WINDOW: "play no card"},
    **{Step.BUILDINGS: "use no building", Step.OFFER_RESCRIPT: "draw no rescript"},
    **{Step.GOVERNOR: "keep the governor", Step.SWAP_GOVERNOR: "keep every governor"},
    **{Gain.MOVE_IN: "move no more units in", Gain.REINFORCE: "recruit nobody"},
}


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _effects(amounts: Amounts) -> str:
    return ", ".join(f"{_spaced(word)} {n}" for word, n in words_of(amounts).items()) or "nothing"


def _goods(amounts: ByGood) -> str:
    return ", ".join(f"{amounts[good]} {good.word}" for good in Good if amounts[good]) or "nothing"


def _half(half: Half) -> str:
    now = [_effects(half.at_once)] * bool(half.at_once.count or not half.hourglass.count)
    return ", ".join(now + [f"afterwards {_effects(half.hourglass)}"] * bool(half.hourglass.count))


class _Teller:
    def __init__(self, state: State, rules: Rules, data: Data) -> None:
        self.state, self.rules, self.data = state, rules, data

    def city(self, city: int) -> str:
        return self.data.name("cities", city)

    def owner(self, seat: int) -> str:
        return "the Saracens" if seat == SARACENS else f"seat {seat + 1}"

    def card(self, group: int, card: int) -> str:
        if group == Group.TACTICS and card >= FIRST_STARTER:
            return self.data.name("starting_tactics", card - FIRST_STARTER)
        return self.data.name("states" if group == STATE_BOARD else Group(group).word, card)

    def described(self, group: int, card: int) -> str:
        """A card's name, with what it does."""
        text = self._text(group, card)
        return self.card(group, card) + f" ({text})" * bool(text)

    def _text(self, group: int, card: int) -> str:
        rules = self.rules
        if group == Group.BUILDINGS:
            building = rules.buildings[card]
            deed = "rival's " * building.by_rival + _spaced(Deed(building.trigger).word)
            return f"on {deed}: {_effects(building.reward)}"
        if group == Group.TACTICS:
            return " / ".join(map(_half, rules.cards[card].halves))
        if group == Group.SPIES:
            spy = rules.spies[card]
            return f"on {_spaced(Deed(spy.trigger).word)}: {_effects(spy.reward)}"
        if group == Group.RESCRIPTS:
            rescript = rules.rescripts[card]
            good, moment = Good(rescript.good).word, Moment(rescript.moment).word
            return f"{good}, or at {moment}: {_effects(rescript.reward)}"
        if group == STATE_BOARD:
            return ""
        row = list(self.data[Group(group).word].values())[card]
        return " / ".join(
            f"{row[f'{half}influence']} for {row[f'{half}per']} {_spaced(row[f'{half}counts'])}"
            for half in (("upper_", "lower_") if group == Group.BULLS else ("",))
        )

    def listed(self, group: int, cards: int, count: int = 0) -> str:
        """The cards that the reader knows, and how many more there are."""
        known = [self.described(group, card) for card in members(cards)]
        unknown = count - len(known)
        return "; ".join(known + [f"{unknown} unseen"] * (unknown > 0)) or "none"

    def battle_card(self, side: int, card: int) -> str:
        if self.state.fight.sides[side].owner != SARACENS:
            return self.described(Group.TACTICS, card)
        halves = " / ".join(map(_half, self.rules.saracen_cards[card].halves))
        return f"the Saracens' {self.data.name('saracen_tactics', card)} ({halves})"

    def bishop(self, seat: int, piece: int) -> str:
        player = self.state.players[seat]
        bishops, where = player.bishops, self.city(player.bishops.at[piece])
        level = f"level-{1 + has(seniors(bishops), piece)}"
        if has(bishops.revealed, piece):
            return f"the revealed {level} bishop in {where}"
        # Every player holds a bull, so a reader who sees none is not this player.
        return f"the {level if player.secret[Deck.BULLS] else 'face-down'} bishop in {where}"


def action(state: State, rules: Rules, data: Data, code: int) -> str:
    act, first, second, third = unpack(code)
    told, step = _Teller(state, rules, data), upcoming(state.pending)
    if act <= Act.ENHANCED_MARCH:
        return f"plan {'an enhanced' if act >= ORDERS else 'a basic'} {Order(act % ORDERS).word}"
    if Act.PLAY_TACTIC <= act <= Act.WITHDRAW:
        return _battle_action(told, act, first)
    phrases: dict[int, Callable[[], str]] = {
        Act.UPGRADE: lambda: f"upgrade {told.city(first)}",
        Act.CONSTRUCT: lambda: (
            f"construct {told.described(Group.BUILDINGS, first)} "
            f"for {_goods(rules.buildings[first].cost)}"
        ),
        Act.BUY_TACTIC: lambda: (
            f"buy {told.described(Group.TACTICS, first)} for {_goods(rules.tactics[first].cost)}"
        ),
        Act.BUY_UNSEEN: lambda: f"buy the top {_DECKS[Deck(first)]} unseen",
        Act.ADVANCE: lambda: f"pray with {_counted(first, 'candle')}",
        Act.RECRUIT: lambda: f"recruit {_counted(first, 'unit')}",
        Act.ATTACK: lambda: f"attack {told.city(first)} with {_counted(second, 'unit')}",
        Act.TRANSFER: lambda: f"move {_counted(second, 'unit')} to {told.city(first)}",
        Act.SEND: lambda: f"send {second} from {told.city(first)}",
        Act.PAY: lambda: f"pay {_goods(state.order.owed)} in goods, then coins",
        Act.PAY_RESCRIPT: lambda: f"pay with {told.described(Group.RESCRIPTS, first)}",
        Act.DISCOUNT: lambda: f"take the discount on 1 {Good(first).word}",
        Act.TRAIN_BISHOP: lambda: _training(told, step.seat, first, second),
        Act.MOVE_BISHOP: lambda: f"move {told.bishop(step.seat, first)} to {told.city(second)}",
        Act.LOSE_BISHOP: lambda: f"lose {told.bishop(step.seat, first)}",
        Act.USE_BUILDING: lambda: f"use {told.described(Group.BUILDINGS, first)}",
        Act.PLAY_RESCRIPT: lambda: f"play {told.described(Group.RESCRIPTS, first)}",
        Act.ACTIVATE_SPY: lambda: f"set {told.described(Group.SPIES, first)} on seat {second + 1}",
        Act.FACE_RAID: lambda: f"face the raid on {told.city(first)}",
        Act.STATION: lambda: f"station a recruit in {told.city(first)}",
        Act.RESTORE: lambda: f"restore 1 {Good(first).word}",
        Act.DRAW_RESCRIPT: lambda: "draw a level-2 rescript",
        Act.TAKE: lambda: (
            f"take {told.described(first, second)}"
            + f" for {told.city(third)}" * (step.kind >= Step.GOVERNOR)
        ),
        Act.DISCARD: lambda: f"discard {told.described(first, second)}",
        Act.PASS: lambda: _PASSES.get(step.kind, "decline the bishop action"),
    }
    return phrases[act]()


def _training(told: _Teller, seat: int, city: int, level: int) -> str:
    is_own = told.state.players[seat].secret[Deck.BULLS]
    return f"train a {f'level-{level}' if is_own else 'face-down'} bishop in {told.city(city)}"


def _battle_action(told: _Teller, act: int, first: int) -> str:
    fight, step = told.state.fight, upcoming(told.state.pending)
    side = active_side(fight.count)
    if act == Act.PLAY_TACTIC:
        return f"play {told.battle_card(side, first)}"
    if act == Act.CANCEL:
        half = tactic(told.state, told.rules, side, fight.manoeuvres[fight.count].card).halves[
            first
        ]
        return f"cancel the {_HALVES[first]} half ({_half(half)})"
    if act == Act.MOVE_IN:
        return f"move a unit in from {told.city(first)}"
    if act == Act.REINFORCE:
        return f"recruit {first} into the battle"
    return f"withdraw {_counted(step.amount, 'unit')} to {told.city(first)}"


def position(state: State, rules: Rules, data: Data) -> str:
    told = _Teller(state, rules, data)
    colour = "none" if state.raid_colour == NONE else Good(state.raid_colour).word
    order = ", ".join(str(seat + 1) for seat in state.turn_order[: rules.players])
    lines = [
        f"Round {state.round}, {_spaced(Phase(state.phase).word)}. Turn order: {order}. "
        f"Raid colour: {colour}. Saracen bonus: {saracen_strength(state, rules)}."
    ]
    if state.event != NONE:
        lines.append(_event(told))
    lines += [_city(told, city) for city in range(rules.cities_count)]
    for deck in map(Deck, range(MARKETS)):
        group = (deck > Deck.GREAT_BUILDINGS) + (deck > Deck.GREAT_TACTICS)
        lines.append(f"Market, {_DECKS[deck]}s: {told.listed(group, state.piles[deck].market)}")
    for seat in range(rules.players):
        lines += _player(told, seat)
    return "\n".join([*lines, *_stacks(state), *_fight(told)])


def _event(told: _Teller) -> str:
    event = told.rules.events[told.state.event]
    boosts = [
        f"{_spaced(one.word)} +{event.all_round[one]}" for one in Boost if event.all_round[one]
    ]
    effects = [_effects(event.at_once)] * bool(event.at_once.count) + boosts
    return (
        f"Event: {told.data.name('events', told.state.event)} ({', '.join(effects)}). A raid held "
        f"off by up to {event.narrow_up_to}: {_effects(event.narrow)}; by more: "
        f"{_effects(event.wide)}."
    )


def _city(told: _Teller, city: int) -> str:
    place = told.state.cities[city]
    roads = ", ".join(map(told.city, members(told.rules.neighbours[city])))
    held = f"{told.owner(place.owner)}, {_counted(place.units, 'unit')}"
    if place.owner != SARACENS:
        held += f", level {place.level}"
    if place.governor != NONE:
        held += f", {told.described(Group.GOVERNORS, place.governor)}"
    return f"{told.city(city)} ({Good(place.good).word}, wall {place.wall}; {roads}): {held}"


def _player(told: _Teller, seat: int) -> Iterator[str]:
    player = told.state.players[seat]
    realm = "no state yet" if player.realm == NONE else told.card(STATE_BOARD, player.realm)
    yield (
        f"Seat {seat + 1}, {realm}: {player.influence} influence, sainthood {player.space}, "
        f"{_counted(player.coins, 'coin')}, {player.reserve} in reserve. "
        f"Goods: {_goods(player.goods)}. Spent: {_goods(player.spent)}."
    )
    bishops = [told.bishop(seat, piece) for piece in members(player.bishops.placed)]
    yield f"  Bishops: {'; '.join(bishops) or 'none'}"
    bull = player.secret[Deck.BULLS] & (1 << player.bull if player.has_bull else -1)
    holdings = {
        "Bull": (Group.BULLS, bull | player.extra_bulls, 1),
        "Tactics": (Group.TACTICS, tactics_of(player), told.rules.starting_tactics_count),
        "Buildings": (Group.BUILDINGS, player.buildings & ~player.spent_buildings, 0),
        "Spent buildings": (Group.BUILDINGS, player.spent_buildings, 0),
        "Rescripts": (Group.RESCRIPTS, rescripts_of(player), rescript_count(player)),
        "Spies in hand": (Group.SPIES, player.secret[Deck.SPIES], player.secret_count[Deck.SPIES]),
        "Granted governors": (Group.GOVERNORS, player.extra_governors, 0),
    }
    for title, (group, cards, count) in holdings.items():
        if cards or count:
            yield f"  {title}: {told.listed(group, cards, count)}"
    for target in range(told.rules.players):
        if player.spy_on[target] != NONE:
            spy = told.described(Group.SPIES, player.spy_on[target])
            yield f"  Spy on seat {target + 1}: {spy}{', spent' * has(player.spent_spies, target)}"


def _stacks(state: State) -> Iterator[str]:
    for order in Order:
        stack = state.stacks[order]
        tokens = [
            f"seat {seat + 1}{' (enhanced)' * has(state.players[seat].enhanced, order)}"
            for seat in reversed(stack.seats[: stack.height])
        ]
        tokens += [f"seat {stack.outer + 1} for the next round"] * (stack.outer != NONE)
        if tokens:
            yield f"To {order.word}, from the top: {', '.join(tokens)}"


def _fight(told: _Teller) -> Iterator[str]:
    fight = told.state.fight
    if fight.stage not in (Stage.PEACE, Stage.GATHERING):
        yield (
            f"{'Raid on' if fight.stage == Stage.RAID else 'Battle for'} {told.city(fight.city)}: "
            f"{fight.attackers} of {told.owner(fight.sides[ATTACKER].owner)} against "
            f"{told.state.cities[fight.city].units} of {told.owner(fight.sides[DEFENDER].owner)}. "
            f"The attacker leads by {marker(told.state, told.rules)}."
        )


def outcome(before: State, after: State, rules: Rules, data: Data) -> str:
    was, now = _Teller(before, rules, data), _Teller(after, rules, data)
    lines = []
    if after.event not in (before.event, NONE):
        lines.append(f"Round {after.round}. {_event(now)}")
    if after.tokens_turned > before.tokens_turned:
        lines.append(f"The next raid is on {Good(after.raid_colour).word} cities.")
    if list(_fight(now)) != list(_fight(was)):
        lines += _fight(now)
    lines += _city_changes(was, now)
    for seat in range(rules.players):
        if changes := list(_player_changes(was, now, seat)):
            lines.append(f"Seat {seat + 1}: {', '.join(changes)}.")
    return "\n".join(lines)


def _city_changes(was: _Teller, now: _Teller) -> Iterator[str]:
    for city in range(now.rules.cities_count):
        old, new = was.state.cities[city], now.state.cities[city]
        if (old.owner, old.units, old.level) != (new.owner, new.units, new.level):
            news = "falls to" if old.owner != new.owner else "is held by"
            level = f", at level {new.level}" * (old.level != new.level)
            units = _counted(new.units, "unit")
            yield f"{now.city(city)} {news} {now.owner(new.owner)} with {units}{level}."


def _player_changes(was: _Teller, now: _Teller, seat: int) -> Iterator[str]:
    old, new = was.state.players[seat], now.state.players[seat]
    for name in ("coins", "influence", "holy_lands"):
        if change := getattr(new, name) - getattr(old, name):
            yield f"{_spaced(name)} {change:+} to {getattr(new, name)}"
    if old.space != new.space:
        yield f"sainthood {new.space}"
    gains = (
        (Group.BUILDINGS, new.buildings & ~old.buildings),
        (Group.TACTICS, tactics_of(new) & ~tactics_of(old) & ~new.shown_tactics),
        (Group.RESCRIPTS, rescripts_of(new) & ~rescripts_of(old)),
        (Group.SPIES, new.secret[Deck.SPIES] & ~old.secret[Deck.SPIES]),
    )
    for group, cards in gains:
        yield from (f"gains {now.card(group, card)}" for card in members(cards))
    for card in members(new.spent_buildings & ~old.spent_buildings):
        yield f"{now.card(Group.BUILDINGS, card)} works"
    for target in members(new.spent_spies & ~old.spent_spies):
        yield f"{now.card(Group.SPIES, new.spy_on[target])} pays"


WORDING = Wording(action, position, outcome)
