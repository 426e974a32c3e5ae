"""Ezra and Nehemiah in the rulebook's words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from simkit.kernel import (
    Amounts,
    Data,
    Wording,
    changes_in,
    has,
    marker_rank,
    members,
    unpack,
    upcoming,
)

from .auxiliary import dearer_price, trade_of
from .city import banners_to_build
from .components import ROW_STARTS, ROWS, Rules
from .flow import mover
from .holdings import banners_for, judgment_row, side_up
from .ledger import sites
from .sabbath import OF_A_TILE
from .scoring import score
from .state import NEUTRAL, NONE, Player, State
from .torah import link_owner
from .vocabulary import (
    RESOURCES,
    Act,
    Blessing,
    Colour,
    Gain,
    Good,
    Job,
    Phase,
    Power,
    Step,
    TileType,
)

_PLAIN = {
    Act.RED: "take the red action",
    Act.GREY: "take the grey action",
    Act.BLUE: "take the blue action",
    Act.END_TURN: "end the turn",
    Act.JUDGMENT: "face the prophets' judgment",
}


def _reward(reward: Amounts) -> str:
    words = [_amount(Gain(part.kind), part.amount) for part in reward.parts[: reward.count]]
    return " and ".join(words) or "nothing"


def _amount(kind: Gain, amount: int) -> str:
    word = kind.word.replace("_", " ").replace("vp", "VP")
    if kind in (Gain.ALTAR, Gain.TENT):
        return f"{word} {amount}"
    if kind in (Gain.LOSE_VP, Gain.LOSE_FOOD):
        return f"-{amount} {word.removeprefix('lose ')}"
    return f"{amount} {word}{'s' if amount > 1 and kind > Gain.LOSE_VP else ''}"


def _counts(counts: list[int]) -> str:
    return ", ".join(f"{n} {good}" for good, n in zip(Good.words(), counts, strict=False) if n)


def _owner(owner: int) -> str:
    return "neutral" if owner == NEUTRAL else f"seat {owner + 1}"


def _site(data: Data, site: int) -> str:
    name = list(sites(data).values())[site]
    return name if name.startswith("wall") else f"the {name}"


@dataclass(frozen=True)
class _Move:
    """One action in its position. Each method words the kinds that `_WORDS` sends to it."""

    state: State
    rules: Rules
    data: Data
    player: Player
    act: Act
    first: int
    second: int
    third: int

    def answers(self, step: int) -> bool:
        return self.state.pending.count > 0 and upcoming(self.state.pending).kind == step

    def character(self) -> str:
        return f"the {self.data.name('characters', self.first)}"

    def play(self) -> str:
        pile = self.player.piles[self.second]
        if pile.height == 0:
            return f"play {self.character()} on an empty pile"
        return f"play {self.character()} over the {self.data.name('characters', pile.top)}"

    def levite(self) -> str:
        return "add a Levite" + (f", with silver for {self.first} food" if self.first else "")

    def build(self) -> str:
        site = self.state.turn.site
        cubes = [0, self.first, self.second, self.third]
        banners = banners_to_build(self.rules, self.player, site, sum(cubes))
        price = ", ".join(filter(None, [f"{banners} banners", _counts(cubes)]))
        return f"build the {self.act.word} for {price}"

    def wall_card(self) -> str:
        if self.answers(Step.NEIGHBOUR):
            return f"take the benefit of {_site(self.data, self.first)}"
        card = self.rules.wall_cards[self.first]
        words = f"wall card {self.first + 1} ({card.points} VP, {_reward(card.benefit)})"
        return f"lay {words}" if self.answers(Step.LAY_WALL) else f"leave {words} on top"

    def scribe(self) -> str:
        row, column, route = self.first, self.second, self.third
        owners = [link_owner(self.state, row, column, route, n) for n in range(1, row + 1)]
        paid = [owner for owner in sorted(owners) if owner != self.state.seat]
        payees = " and ".join("the bank" if one == NEUTRAL else _owner(one) for one in paid)
        scroll = self.data.name("scrolls", self.state.scrolls[ROW_STARTS[row] + column])
        return f"place a Scribe in row {row + 1} on {scroll}" + (f", paying {payees}" * bool(paid))

    def tent(self) -> str:
        move = self.rules.tent_moves[self.first]
        basic = f" and 1 {Good(self.second).word}" * move.costs_basic
        return f"move the tent {move.spaces} for {move.banners} banners{basic}"

    def trade(self) -> str:
        trade = trade_of(self.rules, self.first)
        goods = _reward(trade.offer)
        if self.second:
            goods = f"{_reward(trade.dearer_offer)} at {dearer_price(self.player, trade)} silver"
        return f"trade with {self.character()} at {_site(self.data, trade.gate)} for {goods}"

    def sell(self) -> str:
        silver = trade_of(self.rules, self.first).rates[self.second]
        return f"sell 1 {Good(self.second).word} to {self.character()} for {silver} silver"

    def space(self, tile_type: TileType) -> str:
        return _reward(side_up(self.rules, self.player, tile_type).spaces[self.first])

    def trader(self) -> str:
        if self.answers(Step.REPEAT_TRADER):
            return f"pay to repeat the Trader for {self.space(TileType.TRADERS)}"
        return f"use Trader {self.first + 1} for {self.space(TileType.TRADERS)}"

    def decline(self) -> str:
        if self.answers(Step.AFTER_TRADE):
            return f"take {self.player.powers[Power.AFTER_TRADE]} silver"
        return "stop selling" if self.answers(Step.SELL_MORE) else "decline"

    def labourer(self) -> str:
        return f"send a Labourer for {self.space(TileType.LABOURERS)} (option {self.first + 1})"

    def retrieve(self) -> str:
        worker = "Trader" if self.first == TileType.TRADERS else "Elder"
        return f"retrieve {worker} {self.second + 1}"

    def tile(self) -> str:
        return f"the {TileType(self.first).word.title()} tile"

    def prep_bonus(self) -> str:
        if self.second == OF_A_TILE:
            return f"take the bonus of {self.tile()}"
        return f"use {self.data.name('scrolls', self.first)}"

    def pay_food(self) -> str:
        owed = upcoming(self.state.pending).amount
        return f"pay {owed} food, with silver for {self.first or 'none'}"


_WORDS: dict[Act, Callable[[_Move], str]] = {
    Act.PLAY: _Move.play,
    Act.LEVITE: _Move.levite,
    Act.TEMPLE: lambda move: f"place {Good(move.second).word} in temple row {move.first + 1}",
    Act.ALTAR: lambda move: f"burn {Good(move.first).word} on the altar",
    Act.SITE: lambda move: f"work on {_site(move.data, move.first)}",
    Act.CLEAR: lambda move: f"clear {Good(move.first).word}",
    Act.WALL: _Move.build,
    Act.GATE: _Move.build,
    Act.CORNER: lambda move: f"keep {_site(move.data, move.rules.corners[move.first])}",
    Act.WALL_CARD: _Move.wall_card,
    Act.SCRIBE: _Move.scribe,
    Act.TENT: _Move.tent,
    Act.TRADE: _Move.trade,
    Act.SELL: _Move.sell,
    Act.FLIP: lambda move: f"flip {move.tile()}{' for free' * move.answers(Gain.FREE_FLIP)}",
    Act.TRADER: _Move.trader,
    Act.ELDER: lambda move: f"use Elder {move.first + 1} for {move.space(TileType.ELDERS)}",
    Act.DECLINE: _Move.decline,
    Act.FARMER: lambda move: f"send a Farmer for {move.space(TileType.FARMERS)}",
    Act.LABOURER: _Move.labourer,
    Act.PREP_BONUS: _Move.prep_bonus,
    Act.TUCK: lambda move: f"tuck {move.character()}",
    Act.BASIC: lambda move: f"take {Good(move.first).word}",
    Act.BLESSING: lambda move: f"take the {Blessing(move.first).word} blessing",
    Act.RETRIEVE: _Move.retrieve,
    Act.PAY_FOOD: _Move.pay_food,
    Act.DISCARD: lambda move: f"discard {Good(move.first).word}",
}


def action(state: State, rules: Rules, data: Data, action: int) -> str:
    kind, first, second, third = unpack(action)
    act, player = Act(kind), state.players[mover(state, rules)]
    if act in (Act.RED, Act.GREY, Act.BLUE):
        return f"{_PLAIN[act]} with {banners_for(state, act - Act.RED)} banners"
    if act in _PLAIN:
        return _PLAIN[act]
    return _WORDS[act](_Move(state, rules, data, player, act, first, second, third))


def _holdings(state: State, seat: int) -> dict[str, int]:
    player = state.players[seat]
    corners = player.workers[Job.GATEKEEPER] - player.gates
    return {
        "VP": player.vp,
        **dict(zip(Good.words(), player.goods, strict=True)),
        **{f"{colour.word} blessing": player.blessings[colour] for colour in Blessing},
        "altar": state.altar.spaces[seat],
        "worker": -player.workers[Job.RESERVE] - corners,
    }


def outcome(before: State, after: State, rules: Rules, data: Data) -> str:
    return "\n".join(_changes(before, after, rules, data))


def _changes(before: State, after: State, rules: Rules, data: Data) -> Iterator[str]:
    if after.phase >= Phase.SABBATH > before.phase:
        yield f"The Sabbath of round {before.round + 1}."
    for seat in range(rules.players):
        if changed := changes_in(_holdings(before, seat), _holdings(after, seat)):
            yield f"Seat {seat + 1}: {changed}."
    if before.pending.count and upcoming(before.pending).kind == Step.DRAW:
        seat = upcoming(before.pending).seat
        drawn = after.players[seat].characters.hand & ~before.players[seat].characters.hand
        if drawn:  # None shows where the hand is secret from whoever is told.
            yield f"Seat {seat + 1} draws: {data.listed('characters', members(drawn))}."
    if after.round > before.round:
        yield _round(after, rules, data)


def _round(state: State, rules: Rules, data: Data) -> str:
    row = rules.judgments[judgment_row(state, state.round)]
    return (
        f"Round {state.round + 1}, shofar with seat {state.shofar + 1}. "
        f"{data.name('altar_sides', state.altar_side)}: prophets on {row.first_prophet} and "
        f"{row.second_prophet}; {' / '.join(map(_reward, (row.behind, row.between, row.beyond)))}."
    )


def _board(state: State, rules: Rules, data: Data) -> Iterator[str]:
    filled = ", ".join(map(str, state.temple[: rules.temple_rows_count]))
    yield f"Temple rows, of {rules.temple.width} spaces each: {filled}."
    for row in reversed(range(ROWS)):
        scrolls = (
            data.ids("scrolls")[state.scrolls[place]]
            + ("" if state.scribes[place] == NONE else f" ({_owner(state.scribes[place])})")
            for place in range(ROW_STARTS[row], ROW_STARTS[row + 1])
        )
        yield f"Scrolls, row {row + 1}: {', '.join(scrolls)}."
    for name, site in zip(sites(data).values(), state.sites, strict=False):
        rubble = _counts(site.rubble[:RESOURCES]) or "clear"
        holds = rubble if site.owner == NONE else _owner(site.owner)
        yield f"{name[0].upper()}{name[1:]}: {holds}."


def _player(state: State, rules: Rules, data: Data, seat: int) -> Iterator[str]:
    player = state.players[seat]
    rank = marker_rank(state.altar, rules.players, seat)
    yield (
        f"Seat {seat + 1}: score {score(state, rules, seat)}, VP {player.vp}, altar "
        f"{state.altar.spaces[seat]} (rank {rank}), tent {player.tent}; "
        f"{_counts(player.goods) or 'no goods'}."
    )
    jobs = ", ".join(f"{player.workers[job]} {job.word}" for job in Job if player.workers[job])
    blessings = ", ".join(f"{player.blessings[colour]} {colour.word}" for colour in Blessing)
    permanent = ", ".join(f"{player.permanent[colour]} {colour.word}" for colour in Colour)
    yield f"  Workers: {jobs}. Blessings: {blessings}. Permanent banners: {permanent}."
    tiles = (
        data.name("tiles", tile) + " (developed)" * has(player.developed, tile_type)
        for tile_type, tile in enumerate(player.tiles)
    )
    yield (
        f"  Tiles: {', '.join(tiles)}. Scrolls: {data.listed('scrolls', members(player.scrolls))}."
    )
    tops = sum(1 << pile.top for pile in player.piles if pile.height) & player.board
    tucked = sum(1 << card for card in set(player.tucked[: player.tucked_count]))
    deck = player.characters
    is_secret = deck.hand_size and not deck.hand
    hand = (
        f"{deck.hand_size} hidden" if is_secret else data.listed("characters", members(deck.hand))
    )
    yield (
        f"  Hand: {hand}. Showing: "
        f"{data.listed('characters', members(tops))}. Tucked: "
        f"{data.listed('characters', members(tucked))}."
    )


def state(state: State, rules: Rules, data: Data) -> str:
    players = (line for seat in range(rules.players) for line in _player(state, rules, data, seat))
    return "\n".join([_round(state, rules, data), *_board(state, rules, data), *players])


WORDING = Wording(action, state, outcome)
