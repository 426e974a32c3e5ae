"""The conversation of `simkit play`."""

import sys

from simkit.api.playing import Seated
from simkit.engine.session import Session
from simkit.report.terminal import print_lines

_HELP = "Type a move's number or some of its words, or: advice, undo, look, quit."


def converse(seated: Seated) -> None:
    session = seated.session
    print_lines([*seated.welcome, _HELP, ""])
    print_lines(session.play_on())
    _show(session)
    while not session.is_over:
        try:
            typed = " ".join(input("> ").lower().split()) if sys.stdin else "quit"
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
