"""The grey action: rubble, walls, gates and connections (EZ-47 to EZ-62), and the corner gates."""

from simkit.kernel import (
    Moves,
    draw_up_to,
    interrupt,
    note,
    offer,
    offer_each,
    play_from_hand,
    pop_lowest,
    put_on_top,
    put_underneath,
    queue,
    rule,
    take_next,
    total,
    unpack,
)

from .components import CORNERS, Rules
from .gains import gain, move_workers, pay, receive, spend_banners, trigger_scrolls
from .holdings import banners_for, in_turn_order
from .ledger import Ledger
from .state import NEUTRAL, NONE, WALL_DECKS, Player, State
from .vocabulary import RESOURCES, Act, Colour, Gain, Good, Job, Origin, Power, Step, Trigger

WALL_CARDS_DRAWN = 3


@rule
def is_gate(rules: Rules, site: int) -> bool:
    return site < rules.gates_count


@rule
def is_owned(state: State, site: int) -> bool:
    """Whether a player's wall or gate stands there."""
    return NONE < state.sites[site].owner < NEUTRAL


@rule
def has_piece_for(rules: Rules, player: Player, site: int) -> bool:
    """A gate needs a free worker, and a wall needs a card."""
    return player.workers[Job.FREE] > 0 if is_gate(rules, site) else player.wall_cards.cards != 0


@rule
def stone_needed(rules: Rules, player: Player, site: int) -> int:
    return max(rules.plots[site].stone - player.powers[Power.STONE_DISCOUNT], 0)


@rule
def banners_to_build(rules: Rules, player: Player, site: int, cubes: int) -> int:
    """With so many cubes paid, and banners in place of the rest."""
    lacking = rules.plots[site].wood + stone_needed(rules, player, site) - cubes
    return rules.plots[site].banners + lacking * rules.city.banners_per_material


@rule
def offer_grey(state: State, rules: Rules, moves: Moves) -> None:
    site, banners = state.turn.site, banners_for(state, Colour.GREY)
    if site == NONE:
        offer_each(moves, Act.SITE, state.open_sites)
    elif total(state.sites[site].rubble):
        for resource in range(RESOURCES):
            if state.sites[site].rubble[resource] and rules.city.clearing[resource] <= banners:
                offer(moves, Act.CLEAR, resource)
    elif state.sites[site].owner == NONE and has_piece_for(rules, state.players[state.seat], site):
        _offer_payments(rules, state.players[state.seat], site, banners, moves)


@rule
def _offer_payments(rules: Rules, player: Player, site: int, banners: int, moves: Moves) -> None:
    """Each stone or wood is paid as itself, as a gold, or in banners."""
    act = Act.GATE if is_gate(rules, site) else Act.WALL
    woods, stones = rules.plots[site].wood, stone_needed(rules, player, site)
    for wood in range(min(woods, player.goods[Good.WOOD]) + 1):
        for stone in range(min(stones, player.goods[Good.STONE]) + 1):
            for gold in range(min(woods - wood + stones - stone, player.goods[Good.GOLD]) + 1):
                if banners_to_build(rules, player, site, wood + stone + gold) <= banners:
                    offer(moves, act, wood, stone, gold)


@rule
def offer_city_choices(state: State, rules: Rules, seat: int, step: int, moves: Moves) -> None:
    if step == Step.CORNER:
        for corner in range(CORNERS):
            if state.sites[rules.corners[corner]].owner == NONE:
                offer(moves, Act.CORNER, corner)
    elif step == Step.NEIGHBOUR:
        for neighbour in rules.plots[state.turn.site].neighbours:
            if _is_players_wall(state, rules, neighbour):
                offer(moves, Act.WALL_CARD, neighbour)
    else:
        offer_each(moves, Act.WALL_CARD, state.players[seat].wall_cards.hand)


@rule
def _is_players_wall(state: State, rules: Rules, site: int) -> bool:
    return is_owned(state, site) and not is_gate(rules, site)


@rule
def apply_grey(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, second, third = unpack(action)
    if act == Act.SITE:
        state.turn.site = first
    elif act == Act.CLEAR:
        _clear(state, rules, ledger, first)
    elif act == Act.WALL:
        _build(state, rules, ledger, first, second, third)
        state.players[state.seat].walls += 1
        queue(state.pending, Step.DRAW_WALLS, state.seat)
    elif act == Act.GATE:
        _build(state, rules, ledger, first, second, third)
        _open_gate(state, rules, ledger)
    else:
        _apply_city_choice(state, rules, ledger, first)


@rule
def _apply_city_choice(state: State, rules: Rules, ledger: Ledger, choice: int) -> None:
    step, seat, _, _ = take_next(state.pending)
    if step == Step.CORNER:
        keep_corner(state, rules, ledger, seat, choice)
    elif step == Step.LAY_WALL:
        _lay_wall(state, rules, ledger, choice)
    elif step == Step.RETURN_WALLS:
        deck = state.players[seat].wall_cards
        put_on_top(deck, choice)
        put_underneath(deck, pop_lowest(deck.hand)[0])
    else:
        benefit = rules.wall_cards[state.sites[choice].card].benefit
        gain(state, ledger, seat, benefit, Origin.WALL_BENEFITS)


@rule
def _clear(state: State, rules: Rules, ledger: Ledger, resource: int) -> None:
    site = state.sites[state.turn.site]
    spend_banners(state, ledger, rules.city.clearing[resource])
    site.toil -= rules.city.clearing[resource]
    site.rubble[resource] -= 1
    receive(state, ledger, state.seat, resource, 1)
    if total(site.rubble) == 0 and not is_gate(rules, state.turn.site):
        blessing = rules.walls[state.turn.site - rules.gates_count].blessing
        queue(state.pending, Gain.ORANGE_BLESSING + blessing, state.seat, 1, Origin.WALLS)


@rule
def _build(state: State, rules: Rules, ledger: Ledger, wood: int, stone: int, gold: int) -> None:
    seat, site = state.seat, state.turn.site
    banners = banners_to_build(rules, state.players[seat], site, wood + stone + gold)
    spend_banners(state, ledger, banners)
    pay(state, ledger, seat, Good.WOOD, wood)
    pay(state, ledger, seat, Good.STONE, stone)
    pay(state, ledger, seat, Good.GOLD, gold)
    state.sites[site].owner = seat
    state.open_sites ^= 1 << site
    note(ledger.built, seat, site, state.round + 1)


@rule
def _open_gate(state: State, rules: Rules, ledger: Ledger) -> None:
    seat, gate, player = state.seat, state.turn.site, state.players[state.seat]
    receive(state, ledger, seat, Good.SILVER, state.gate_silver[gate])
    state.gate_silver[gate] = 0
    move_workers(player, Job.FREE, Job.GATEKEEPER, 1)
    player.gates += 1
    player.gate_points += rules.gates[gate].points
    gain(state, ledger, seat, rules.gates[gate].bonus, Origin.GATES)
    trigger_scrolls(state, rules, ledger, seat, Trigger.GATEKEEPER)
    queue(state.pending, Step.CONNECT, seat)


@rule
def draw_walls(state: State, ledger: Ledger, seat: int) -> None:
    deck = state.players[seat].wall_cards
    draw_up_to(state, WALL_DECKS + seat, deck, WALL_CARDS_DRAWN)
    drawn = deck.hand
    while drawn:
        card, drawn = pop_lowest(drawn)
        note(ledger.wall_card_drawn, seat, card)
    interrupt(state.pending, Step.LAY_WALL, seat)


@rule
def _lay_wall(state: State, rules: Rules, ledger: Ledger, card: int) -> None:
    seat, site, player = state.seat, state.turn.site, state.players[state.seat]
    play_from_hand(player.wall_cards, card)
    state.sites[site].card = card
    player.wall_points += rules.wall_cards[card].points
    note(ledger.wall_card_laid, seat, card)
    gain(state, ledger, seat, rules.wall_cards[card].benefit, Origin.WALL_BENEFITS)
    if player.wall_cards.hand_size > 1:
        queue(state.pending, Step.RETURN_WALLS, seat)
    elif player.wall_cards.hand_size == 1:
        put_on_top(player.wall_cards, pop_lowest(player.wall_cards.hand)[0])
    left, right = rules.plots[site].neighbours[0], rules.plots[site].neighbours[1]
    beside_a_wall = _is_players_wall(state, rules, left) or _is_players_wall(state, rules, right)
    if player.powers[Power.NEIGHBOUR_WALL] and beside_a_wall:
        queue(state.pending, Step.NEIGHBOUR, seat)
    queue(state.pending, Step.CONNECT, seat)


@rule
def connecting_gate(state: State, rules: Rules, site: int, neighbour: int) -> int:
    """The gate of the connection that building on a site makes with its neighbour, or `NONE`."""
    if is_owned(state, neighbour) and is_gate(rules, site) != is_gate(rules, neighbour):
        return min(site, neighbour)
    return NONE


@rule
def connect(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    """Each new connection rewards the builder, and the neighbour's owner if that is another."""
    for later in range(rules.players):
        owner = in_turn_order(rules, seat, later)
        for neighbour in rules.plots[state.turn.site].neighbours:
            gate = connecting_gate(state, rules, state.turn.site, neighbour)
            if gate != NONE and (owner == seat or owner == state.sites[neighbour].owner):
                ledger.players[owner].connections += 1
                gain(state, ledger, owner, rules.gates[gate].connection, Origin.CONNECTIONS)


@rule
def keep_corner(state: State, rules: Rules, ledger: Ledger, seat: int, corner: int) -> None:
    player = state.players[seat]
    if player.workers[Job.GATEKEEPER]:
        ledger.players[seat].second_corner = 1 + corner
    else:
        ledger.players[seat].corner = corner
    state.sites[rules.corners[corner]].owner = seat
    move_workers(player, Job.RESERVE, Job.GATEKEEPER, 1)
