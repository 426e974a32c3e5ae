"""`simkit play`: seats a person among bots, and holds the conversation."""

from dataclasses import dataclass

from simkit.bots.catalog import SEARCH, bot_catalog
from simkit.data.rules import build_setting
from simkit.engine.compiling import machine_code
from simkit.engine.match import OUTSIDER, Match, fill_seats
from simkit.engine.session import Session
from simkit.registry.games import load_game
from simkit.report.terminal import compiling_notice, print_lines
from simkit.schema.commands import PlayOptions
from simkit.schema.errors import BadInput
from simkit.schema.parsers import whole_number

_HELP = "Type a move's number or some of its words, or: advice, undo, look, quit."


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
    dataset, _ = loaded.changed(options.set, options.data)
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
    if dataset.stand_ins():
        listing = f"`simkit show {options.game}` lists them"
        welcome.append(f"Some components are invented stand-ins: {listing}.")
    return Seated(Session(match, own, 0, advising), welcome, advising.name)


def converse(seated: Seated) -> None:
    session = seated.session
    print_lines([*seated.welcome, _HELP, ""])
    print_lines(session.play_on())
    _show(session)
    while not session.is_over:
        try:
            typed = " ".join(input("> ").lower().split())
        except EOFError:
            typed = "quit"
        if typed in ("q", "quit", "exit"):
            print_lines(["You left the game."])
            return
        _answer(seated, typed)
    print_lines(["", session.result()], "bold")


def _answer(seated: Seated, typed: str) -> None:
    session, moves = seated.session, seated.session.moves()
    fitting = _fitting(typed, moves)
    if typed in ("a", "advice"):
        place = session.advice()
        print_lines([f"{seated.adviser} would play {place + 1}: {moves[place]}"])
    elif typed in ("u", "undo"):
        if session.undo():
            _show(session)
        else:
            print_lines(["There is nothing to undo."])
    elif typed in ("l", "look"):
        _show(session)
    elif len(fitting) == 1:
        session.choose(fitting[0])
        print_lines(session.play_on())
        _show(session)
    elif fitting:
        print_lines(["That fits several:", *(f"{n + 1:>4}. {moves[n]}" for n in fitting)])
    else:
        print_lines([f"The moves are 1 to {len(moves)}. {_HELP}"])


def _fitting(typed: str, moves: list[str]) -> list[int]:
    if typed.isdecimal():
        return [place for place in range(len(moves)) if str(place + 1) == typed]
    exact = [place for place, move in enumerate(moves) if move.lower() == typed]
    return exact or [place for place, move in enumerate(moves) if typed and typed in move.lower()]


def _show(session: Session) -> None:
    print_lines(["", session.position(), ""])
    if not session.is_over:
        print_lines(f"{number:>4}. {move}" for number, move in enumerate(session.moves(), start=1))
