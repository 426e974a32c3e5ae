"""The conversation of `simkit play`."""

import sys
from difflib import SequenceMatcher

from simkit.api.playing import Seated
from simkit.report.terminal import print_lines

_HELP = (
    "Type a move's number or some of its words, or: advice, undo, look, quit. "
    "`look NAME` shows a card or tile."
)
_SHORT_POSITION = 10
"""Lines. A longer position is shown whole only on request."""


def converse(seated: Seated) -> None:
    _Conversation(seated).run()


class _Conversation:
    def __init__(self, seated: Seated) -> None:
        self._seated, self._session = seated, seated.session
        self._shown: list[str] = []

    def run(self) -> None:
        session = self._session
        print_lines([*self._seated.welcome, _HELP, ""])
        print_lines(session.play_on())
        self._show(is_whole=True)
        while not session.is_over:
            try:
                typed = " ".join(input("> ").lower().split()) if sys.stdin else "quit"
            except EOFError:
                typed = "quit"
            if typed in ("q", "quit", "exit"):
                print_lines(["You left the game."])
                return
            self._answer(typed)
        print_lines(session.score_sheet())
        print_lines([session.result()], "bold")

    def _answer(self, typed: str) -> None:
        session, moves = self._session, self._session.moves()
        fitting = _fitting(typed, moves)
        if typed in ("a", "advice"):
            place = session.advice()
            print_lines([f"{self._seated.adviser} would play {place + 1}: {moves[place]}"])
        elif typed in ("u", "undo"):
            if session.undo():
                self._show(is_whole=False)
            else:
                print_lines(["There is nothing to undo."])
        elif typed in ("l", "look"):
            self._show(is_whole=True)
        elif len(fitting) == 1:
            session.choose(fitting[0])
            print_lines(session.play_on())
            self._show(is_whole=session.is_over)
        elif fitting:
            print_lines(["That fits several:", *(f"{n + 1:>4}. {moves[n]}" for n in fitting)])
        elif typed.startswith(("look ", "l ")):
            print_lines(session.look_at(typed.partition(" ")[2].removeprefix("at ")))
        else:
            print_lines([f"The moves are 1 to {len(moves)}. {_HELP}"])

    def _show(self, is_whole: bool) -> None:
        session, lines = self._session, self._session.position().splitlines()
        is_whole |= len(lines) <= _SHORT_POSITION
        new, self._shown = lines if is_whole else _changed(self._shown, lines), lines
        print_lines(["", *new, ""] if new else [""])
        if not session.is_over:
            moves = session.moves()
            width = min(max(map(len, moves)), 48)
            for number, (move, gains) in enumerate(zip(moves, session.gains(), strict=True), 1):
                print_lines([f"{number:>4}. {move:<{width}}  {gains}".rstrip()])


def _changed(before: list[str], now: list[str]) -> list[str]:
    """An indented line comes with the heading above it."""
    blocks = SequenceMatcher(None, before, now, autojunk=False).get_matching_blocks()
    same = {block.b + step for block in blocks for step in range(block.size)}
    places: set[int] = set()
    heading = 0
    for place, line in enumerate(now):
        heading = heading if line.startswith(" ") else place
        places |= set() if place in same else {heading, place}
    return [now[place] for place in sorted(places)]


def _fitting(typed: str, moves: list[str]) -> list[int]:
    if typed.isdecimal():
        return [place for place in range(len(moves)) if str(place + 1) == typed]
    exact = [place for place, move in enumerate(moves) if move.lower() == typed]
    return exact or [place for place, move in enumerate(moves) if typed and typed in move.lower()]
