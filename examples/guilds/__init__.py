"""Guilds: pick a card and pass the rest, each for a faction of their own. See RULES.md."""

from collections.abc import Iterator

import simkit.kernel as k

from . import drafting
from .features import Features, features
from .scoring import score, standing
from .state import CARDS, Act, Group, Ledger, Rules, State, Suit


def check(data: k.Data, players: int) -> Iterator[k.Problem]:
    needed = players * data["rounds"] * data["hand_size"]
    if sum(card["copies"] for card in data["cards"].values()) < needed:
        yield k.Problem("cards", f"{players} players need {needed} cards")
    if len(data["factions"]) < players:
        yield k.Problem("factions", f"{players} players need one each")


def tell_action(state: State, rules: Rules, data: k.Data, action: int) -> str:
    return f"pick {data.name('cards', k.unpack(action)[1])}"


def tell_state(state: State, rules: Rules, data: k.Data) -> str:
    lines = []
    for seat, player in enumerate(state.players[: rules.players]):
        suits = ", ".join(f"{player.kept.suits[suit]} {suit.word}" for suit in Suit)
        points = score(state, rules, seat, player.kept)
        faction = data.name("factions", state.factions[seat])
        lines.append(f"Seat {seat + 1}, {faction}: {points} points; {suits}.")
    return "\n".join(lines)


def tell_outcome(before: State, after: State, rules: Rules, data: k.Data) -> str:
    if after.held > before.held:
        return f"Round {after.rounds_over + 1} is dealt."
    return tell_state(after, rules, data) if after.held < before.held else ""


GAME = k.Game(
    id="guilds",
    title="Guilds",
    version=1,
    players=range(3, 5),
    about="Draft cards for sets, wars and your faction's own way of scoring.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={Act.PICK: (CARDS.capacity,)},
    items={Group.CARDS: "an extra copy, kept from the start"},
    set_up=drafting.set_up,
    mover=drafting.mover,
    legal=drafting.legal,
    apply=drafting.apply,
    resolve_chance=drafting.resolve_chance,
    redeal=drafting.redeal,
    action_info=drafting.action_info,
    grant=drafting.grant,
    invariants=drafting.invariants,
    standing=standing,
    features=features,
    check=check,
    wording=k.Wording(tell_action, tell_state, tell_outcome),
)
