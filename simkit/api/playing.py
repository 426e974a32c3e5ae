"""Seats a person among bots."""

from dataclasses import dataclass

from simkit.bots.catalog import SEARCH, bot_catalog
from simkit.data.rules import build_setting
from simkit.engine.compiling import machine_code
from simkit.engine.match import OUTSIDER, Match, fill_seats
from simkit.engine.session import Session
from simkit.registry.games import load_game
from simkit.report.terminal import compiling_notice
from simkit.schema.commands import PlayOptions
from simkit.schema.errors import BadInput
from simkit.schema.parsers import whole_number
from simkit.schema.shell import command_line


@dataclass(frozen=True)
class Seated:
    session: Session
    welcome: list[str]
    adviser: str


def take_a_seat(options: PlayOptions) -> Seated:
    loaded, deal_seed = load_game(options.game), options.seed
    if len(options.players) > 1:
        raise BadInput(f"--players must be one count to play, not {len(options.players)} of them.")
    (count,) = loaded.counts(options.players)
    dataset, _ = loaded.changed(options.set, options.data, blank=options.blank)
    setting, catalog = build_setting(loaded.game, dataset, count), bot_catalog(loaded, dataset)
    own = whole_number("--seat", options.seat, 1, count) - 1
    names = options.bots or [catalog.default()]
    if len(names) > max(count - 1, 1):
        raise BadInput(f"--bots names {len(names)} bots for the {count - 1} other seats.")
    table = fill_seats([catalog.define(name) for name in names], count - 1)
    table.insert(own, OUTSIDER)
    usual = SEARCH if SEARCH in catalog.names() else catalog.default()
    advising = catalog.define(options.adviser or usual)
    if advising.plug_in:
        raise BadInput("--adviser cannot be a Python plug-in. Name any other bot.")
    code = machine_code(loaded.package, not options.no_compile, compiling_notice(loaded.game.title))
    match = Match(setting, code, table, deal_seed, fixed_seats=True)
    seats = ", ".join(f"seat {n} {bot.name or 'you'}" for n, bot in enumerate(table, start=1))
    welcome = [f"{loaded.game.title}, with --seed {deal_seed}: {seats}."]
    if match.sides.has_teams:
        welcome.append(f"You are in {match.sides.name(match.sides.of_seats[own] + 1)}.")
    elif count > 1 and not match.sides.has_rivals:
        welcome.append("You all play together.")
    if dataset.stand_ins():
        listing = f"`{command_line('show', options.game)}` lists them"
        welcome.append(f"Some components are invented stand-ins: {listing}.")
    return Seated(Session(match, own, 0, advising), welcome, advising.name)
