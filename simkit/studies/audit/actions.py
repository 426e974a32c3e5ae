"""The checks of kinds of action, and of whole plans, by restricted play."""

from collections.abc import Iterator
from dataclasses import replace

from .flaws import Check, Flaw
from .look import Look
from .record import RESPONSE, Choice, How, Survey, Test

OFTEN = 50
"""So many offers, with none taken, put a rate under 6%."""
_RARELY, _SELDOM_A_GAME = 0.02, 0.1
_MOSTLY, _NO_COST, _NEEDED = 0.7, 0.1, 0.5
_ONE_MOVE = 1.05
_LEAST_DIFFERENCE = 0.1


def restricted(look: Look, flaw: Flaw, test: Test, name: str, sign: int = -1) -> Check:
    """By default, the amount is what the restriction costs."""
    gain, usual = look.gain(test), look.usual(test)
    return Check(
        *(flaw, look.players, test.subject.rpartition(".")[2], test, gain and gain * sign, name),
        *(test.subject, look.result(test), usual.value if usual else 0),
    )


def relearned(look: Look, check: Check) -> Check:
    """A loss counts only if it remains once the bot has learned to do without."""
    test, is_trial = Test(How.WITHOUT, check.test.subject), look.edition.role == "trial"
    own, before = look.gain(test), look.gain(check.test)
    is_moot = look.record.learner == "none" or (check.is_excused and not is_trial)
    if is_moot or not (check.amount and before):
        return check
    if not own:
        return replace(check, wants=(*check.wants, test))
    if not (look.has_played(test) if is_trial else _does_better(look, test, check.test)):
        return check  # Either shows what a player can reach.
    amount = check.amount + before - own
    return replace(check, test=test, amount=amount, shown=look.result(test), unlearned=check.amount)


def _does_better(look: Look, test: Test, than: Test) -> bool:
    """By the scores where neither ever wins."""
    own, other = (
        [one.value for one in (look.gain(it), look.lead(it)) if one] for it in (test, than)
    )
    return own > other


def action_name(kind: str) -> str:
    return f"“{kind.replace('_', ' ')}”"


def actions(look: Look) -> Iterator[Check]:
    if not (look.tests_moves and (survey := look.survey())):
        return
    kinds = {one.kind: one for one in survey.choices if not one.item and one.offered >= OFTEN}
    for kind in kinds.values():
        is_rare = kind.rate < _RARELY and kind.taken < _SELDOM_A_GAME * survey.seat_games
        if is_rare:
            test = Test(How.PREFER, kind.kind)
            check = restricted(look, Flaw.POINTLESS_ACTION, test, action_name(kind.kind))
            yield replace(check, facts={"rate": kind.rate})
        elif kind.beside:
            yield from _needed(look, kind)
        elif kind.rate > 1 - _RARELY and kind.moves < _ONE_MOVE * kind.offered:
            test = Test(How.FORBID, kind.kind)
            yield restricted(look, Flaw.FOREGONE_ACTION, test, action_name(kind.kind))


def _needed(look: Look, kind: Choice) -> Iterator[Check]:
    """Where all the alternatives are needed too, that is only the shape of the game."""
    forbid, prefer = Test(How.FORBID, kind.kind), Test(How.PREFER, kind.kind)
    always, name = look.gain(prefer), action_name(kind.kind)
    others = (look.gain(Test(How.FORBID, one)) for one in kind.beside)
    needed = [bool(one and -one.value > _NEEDED) for one in others]
    is_costly = any(needed) or (always and always.value < -_NO_COST)
    is_dominant = kind.rate > _MOSTLY and not is_costly
    dominant = restricted(look, Flaw.DOMINANT_ACTION, forbid, name)
    wants = () if always else (prefer,)
    dominant = replace(dominant, facts={"rate": kind.rate}, wants=wants, is_excused=not is_dominant)
    leads = [one for test in (prefer, forbid) if (one := look.lead(test))]
    # Once it is in balance, always choosing it does no better than never doing so.
    guide = leads[0] - leads[1] if leads[1:] else None
    yield relearned(look, replace(dominant, guide=guide, guiding=(forbid, prefer)))
    compulsory = restricted(look, Flaw.COMPULSORY_ACTION, forbid, name)
    yield relearned(look, replace(compulsory, is_excused=is_dominant or all(needed)))
    yield from plans(look, kind.kind, name)


def plans(look: Look, subject: str, name: str) -> Iterator[Check]:
    for test in (Test(How.PREFER, subject), Test(How.FORBID, subject)):
        if look.sides.has_rivals and (test.how is How.PREFER or look.gain(test)):
            yield restricted(look, Flaw.SIMPLE_PLAN, test, name, 1)


def best_response(look: Look) -> Iterator[Check]:
    attempt = look.record.attempt_of(look.edition)
    is_asked = not attempt or attempt.aim[:2] == (Flaw.EXPLOIT.name, look.players)
    if look.sides.has_rivals and look.record.learner == "network" and is_asked:
        check = restricted(look, Flaw.EXPLOIT, RESPONSE, "", 1)
        found = differences(look.survey(RESPONSE), look.survey())
        subject = (found[0][0].item or found[0][0].kind).rpartition(".")[2] if found else ""
        habits = [(move_name(look, own), own.rate, theirs.rate) for own, theirs in found]
        yield replace(check, subject=subject or RESPONSE.how, facts={"habits": habits})


def differences(own: Survey | None, theirs: Survey | None) -> list[tuple[Choice, Choice]]:
    """Those that are beyond chance, by how many of a game's moves they account for."""
    if not (own and theirs):
        return []

    def is_clear(*pair: Choice) -> bool:
        error = sum((one.rate * (1 - one.rate) + 0.01) / one.offered for one in pair) ** 0.5
        gap, least = abs(pair[0].rate - pair[1].rate), _LEAST_DIFFERENCE
        return min(one.offered for one in pair) >= OFTEN and gap > max(4 * error, least)

    usual = {(one.kind, one.item): one for one in theirs.choices}
    pairs = ((one, usual[key]) for one in own.choices if (key := (one.kind, one.item)) in usual)
    clear = (pair for pair in pairs if is_clear(*pair))
    return sorted(clear, key=lambda pair: -abs(pair[0].rate - pair[1].rate) * pair[0].offered)


def item_name(look: Look, item: str) -> str:
    name = look.values.get(f"{item}.name")
    return str(name.value) if name else item.partition(".")[2].replace("_", " ").title()


def move_name(look: Look, choice: Choice) -> str:
    return action_name(choice.kind + f" {item_name(look, choice.item)}" * bool(choice.item))
