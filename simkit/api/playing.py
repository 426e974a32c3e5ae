"""Seats a person among bots."""

import secrets
from dataclasses import dataclass

from simkit.bots.catalog import SEARCH, bot_catalog
from simkit.data.changes import Changes
from simkit.data.rules import build_setting
from simkit.engine.compiling import machine_code
from simkit.engine.match import OUTSIDER, Match, fill_seats
from simkit.engine.session import Session
from simkit.registry.games import load_game
from simkit.report.progress import compiling_notice
from simkit.schema import options
from simkit.schema.errors import BadInput

from .data import DataFiles, changed_data


@dataclass(frozen=True)
class Seated:
    session: Session
    welcome: list[str]
    adviser: str


def take_a_seat(
    game: str,
    *,
    players: str | None,
    bots: str | None,
    seat: str,
    seed: str | None,
    set: Changes,
    data: DataFiles,
    adviser: str | None,
    no_compile: bool = False,
) -> Seated:
    loaded = load_game(game)
    count, *more = options.parse_players(players or max(loaded.game.players))
    if more:
        raise BadInput(f"--players must be one count to play, not '{players}'.")
    dataset, _ = changed_data(loaded, set, data)
    setting, catalog = build_setting(loaded.game, dataset, count), bot_catalog(loaded, dataset)
    own = options.whole_number("--seat", seat, 1, count) - 1
    deal_seed = secrets.randbelow(10**6) if seed is None else options.parse_seed(seed)
    names = [catalog.default()] if bots is None else options.parse_bots(bots)
    if len(names) > max(count - 1, 1):
        raise BadInput(f"--bots names {len(names)} bots for the {count - 1} other seats.")
    table = fill_seats([catalog.define(name) for name in names], count - 1)
    table.insert(own, OUTSIDER)
    advising = catalog.define(
        adviser or (SEARCH if SEARCH in catalog.names() else catalog.default())
    )
    if advising.plug_in:
        raise BadInput("--adviser cannot be a Python plug-in. Name any other bot.")
    code = machine_code(loaded.package, not no_compile, compiling_notice(loaded.game.title))
    match = Match(setting, code, table, deal_seed, fixed_seats=True)
    seats = ", ".join(f"seat {n} {bot.name or 'you'}" for n, bot in enumerate(table, start=1))
    welcome = [f"{loaded.game.title}, with --seed {deal_seed}: {seats}."]
    if dataset.stand_ins():
        welcome.append(f"Some components are invented stand-ins: `simkit show {game}` lists them.")
    return Seated(Session(match, own, 0, advising), welcome, advising.name)
