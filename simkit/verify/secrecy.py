"""Checks that no seat can learn what the state's declarations keep from it."""

import ctypes
from random import Random
from typing import Any

from simkit.compiler import entries
from simkit.compiler.binding import copy_of
from simkit.compiler.calling import RuleFault
from simkit.compiler.primitives import address_of
from simkit.compiler.secrets import Span, is_known
from simkit.compiler.supervision import described
from simkit.engine.match import Match
from simkit.engine.stepping import Step, SteppedGame
from simkit.kernel import CHANCE
from simkit.kernel.records import MAX_PLAYERS

from .subject import Doubt, Fault, Scene, Subject, require

_GAMES = 3


def secrets_stay_secret(subject: Subject) -> None:
    """A seat's view and its move stay the same when what it may not know is overwritten."""
    random = Random(0)
    for played, step, where in subject.positions(_GAMES):
        seats = {random.randrange(subject.players), step.mover} - {CHANCE}
        for seat in sorted(seats):
            try:
                _check_seat(played, step, seat, random)
            except Fault as fault:
                raise Fault(f"{where}, seat {seat + 1}: {fault}", where) from None
            except Exception as error:
                raise Fault(
                    f"{where}: with seat {seat + 1}'s secrets changed or redealt, the game raised "
                    f"{described(error)}",
                    where,
                ) from error


def chance_is_a_step(subject: Subject) -> None:
    """No move rolls or draws, which would show a bot the result before it chooses."""
    for _, step, where in subject.positions(_GAMES):
        drew = step.before.draws[:] != step.after.draws[:]
        fault = "applying an action drew at random. Leave that to resolve_chance"
        require(step.mover == CHANCE or not drew, fault, where)


def order_of_play_keeps_secrets(subject: Subject) -> None:
    """A move leads to the same place in any world that a seat could take itself to be in."""
    random = Random(0)
    for played, step, where in subject.positions(_GAMES):
        for seat in range(subject.players if step.mover != CHANCE else 0):
            match, world = (
                played.match,
                played.match.redealt(step.before, seat, random.getrandbits(60)),
            )
            if _is_legal(match, world, step.action):
                _compare_sequels(match, step, match.after(world, step.action), seat, where)


def _is_legal(match: Match, world: Any, action: int) -> bool:
    """In another seat's guess, the mover may have no move at all."""
    try:
        return action in match.legal(world)
    except RuleFault:
        return False


def _compare_sequels(match: Match, step: Step, guessed: Any, seat: int, where: Scene) -> None:
    """The kernel lets a move show a secret, so there only who moves next is a sign of a leak."""
    setting, ends = match.setting, (step.after, guessed)
    cause = (
        f"what follows '{setting.tell_action(step.before, step.action)}' depends on a secret that "
        f"seat {seat + 1} does not know"
    )
    if setting.translation and not setting.translation.takes_secrets_on_trust:
        public = {bytes(match.seen_by(one, MAX_PLAYERS)) for one in ends}
        line = setting.translation.waiting_line(step.before)
        require(len(public) == 1, f"after {line}, {cause}. Use reveal, or chance first", where)
    elif len({entries.mover(match.bound.engine, address_of(one)) for one in ends}) > 1:
        raise Doubt(f"{where}: {cause}. Who is asked next gives it away")


def _check_seat(played: SteppedGame, step: Step, seat: int, random: Random) -> None:
    match, real = played.match, step.before
    engine = match.bound.engine
    unknown = [
        span
        for span, covered in zip(match.bound.spans, engine.secrets.spans, strict=False)
        if not is_known(covered, address_of(real), seat)
    ]
    # An empty seat's are out of a translated game's reach.
    hidden = [
        one for one in unknown if not (match.setting.translation and one.owner >= match.players)
    ]
    garbled = _overwritten(real, hidden, [random.randbytes(span.size) for span in hidden])
    seen = match.features_of(real, seat)
    if match.features_of(garbled, seat) != seen:
        raise Fault(f"features leak {_leak(match, real, garbled, hidden, seat)}")

    # The game's own code gets no help here: a field that it forgets stays different.
    worlds = [_redealt_in_place(match, copy_of(state), seat) for state in (real, garbled)]
    for span in hidden:
        one, other = (bytes(world)[span.offset : span.offset + span.size] for world in worlds)
        require(one == other, f"redealing forgets or reads {span.name}")

    world = match.redealt(real, seat, random.getrandbits(60))
    entries.check_invariants(engine, address_of(world))
    blanks = [bytes(span.size) for span in unknown]
    views = [bytes(_overwritten(state, unknown, blanks)) for state in (real, world)]
    require(views[0] == views[1], "redealing changes something that the seat knows")
    require(entries.mover(engine, address_of(world)) == step.mover, "redealing changes the mover")
    if seat == step.mover:
        require(match.legal(world) == match.legal(real), "the legal moves depend on a secret")
        same_move = played.would_play(world) == played.would_play(real)
        require(same_move, "the bot's move depends on a secret")


def _leak(match: Match, real: Any, garbled: Any, hidden: list[Span], seat: int) -> str:
    """Names the secret that shows, and the features that show it."""
    seen = match.features_of(real, seat)
    for span in hidden:
        content = bytes(garbled)[span.offset : span.offset + span.size]
        now = match.features_of(_overwritten(real, [span], [content]), seat)
        if moved := [name for name in seen if now[name] != seen[name]]:
            return f"{span.name}, which that seat may not know: it changes {', '.join(moved[:3])}"
    return "a mix of that seat's unknowns"


def _overwritten(state: Any, spans: list[Span], contents: list[bytes]) -> Any:
    changed = copy_of(state)
    for span, content in zip(spans, contents, strict=True):
        ctypes.memmove(address_of(changed) + span.offset, content, span.size)
    return changed


def _redealt_in_place(match: Match, state: Any, seat: int) -> Any:
    state.seed, state.draws[:] = 1, [0] * len(state.draws)
    engine = match.bound.engine
    entries.enter(engine, engine.entries.redeal, address_of(state), seat, 0)
    return state
