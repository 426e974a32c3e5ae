"""A whole sentence for each thing that an audit can find."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from simkit.report import phrases
from simkit.report.values import differences
from simkit.schema.sides import Sides

from .answer import Audit, Fix, Problem
from .flaws import Check, Flaw
from .record import Edition


class _Words(NamedTuple):
    headline: str
    evidence: str
    measure: str
    """What its number is, where that stands alone."""


_CATALOGUE = {
    Flaw.STALL: _Words(
        "Some games never end.",
        "{share} of games were still going when they were stopped.",
        "Endless games",
    ),
    Flaw.AIMLESS_STALL: _Words(
        "Aimless play can go on for ever.",
        "When all move at random, {share} of games do not end.",
        "Endless random games",
    ),
    Flaw.UNFAIR_SEAT: _Words(
        "{Name} has {an_advantage}.",
        "It wins {share}{other_end}, where a fair share is {usual}.",
        "{Name} wins",
    ),
    Flaw.UNFAIR_START: _Words(
        "Playing with {name} is {an_advantage}.",
        "It wins {share}, where a fair share is {usual}.",
        "{Name} wins",
    ),
    Flaw.UNFAIR_MATCHUP: _Words(
        "{Name} against {rival} is a lopsided match.",
        "{Name} finishes ahead in {share} of their games.",
        "{Name} beats {rival}",
    ),
    Flaw.STRONG_ITEM: _Words(
        "{Name} is too strong{for_its_cost}.",
        "{Who} may not take it {fares}.",
        "{Result} without {name}",
    ),
    Flaw.WEAK_ITEM: _Words(
        "{Name} is hardly ever taken{at_its_cost}.",
        "It is taken {rate} of the times that it could be. {Who} always takes it {fares}.",
        "{Result} if always taking {name}",
    ),
    Flaw.UNREACHED_ITEM: _Words(
        "{Name} is out of reach{at_its_cost}.",
        "For every 100 chances to take a usual item, players get {in_100} to take it.",
        "Chances to take {name}",
    ),
    Flaw.DOMINANT_ACTION: _Words(
        "The action {name} crowds out the others.",
        "It is chosen {rate} of the times that it can be. {Who} never chooses it {fares}.",
        "{Result} without {name}",
    ),
    Flaw.COMPULSORY_ACTION: _Words(
        "The action {name} is compulsory.",
        "{Who} never chooses it {fares}.",
        "{Result} without {name}",
    ),
    Flaw.FOREGONE_ACTION: _Words(
        "The action {name} is no real choice.",
        "It is nearly always taken. {Who} turns it down {fares}.",
        "{Result} without {name}",
    ),
    Flaw.POINTLESS_ACTION: _Words(
        "The action {name} is pointless.",
        "It is chosen {rate} of the times that it can be. {Who} always chooses it {fares}.",
        "{Result} if always choosing {name}",
    ),
    Flaw.SIMPLE_PLAN: _Words(
        "One simple plan beats ordinary play.",
        "{Who} {always} chooses {name} {fares}.",
        "{Result} if {always} choosing {name}",
    ),
    Flaw.EXPLOIT: _Words(
        "Ordinary play can be exploited.",
        "{Who} has practised against it {fares}.{habit}",
        "Best reply wins",
    ),
    Flaw.SNOWBALL: _Words(
        "The game is decided early.",
        "Whoever leads on {name} at halfway wins {share}. "
        "If both halves counted alike, that would be {usual}.",
        "Halfway leader wins",
    ),
    Flaw.DECIDING_TRACK: _Words(
        "The track {name} decides the game.",
        "Whoever ends furthest on it wins {share}, where a fair share is {usual}.",
        "{Name} leader wins",
    ),
    Flaw.FINISHED_TRACK: _Words(
        "Nearly everyone finishes the track {name}.",
        "{share} of players end on its last space, {space}.",
        "Finishing {name}",
    ),
    Flaw.LUCK: _Words("Skill hardly pays.", "{skill}", "Skilled play"),
    Flaw.TOO_EASY: _Words(
        "The game is nearly always won.", "The players win {share} of games.", "Games won"
    ),
    Flaw.TOO_HARD: _Words(
        "The game is nearly always lost.", "The players win {share} of games.", "Games won"
    ),
    Flaw.LEVELS_OUT_OF_ORDER: _Words(
        "The level {name} is easier than {easier}.",
        "It is won {share} of the time, against {usual}.",
        "{Name} is won",
    ),
    Flaw.UNUSED_ENDING: _Words(
        "The ending “{name}” hardly ever happens.", "It ends {share} of games.", "“{Name}”"
    ),
    Flaw.UNEVEN_LENGTH: _Words(
        "Games vary widely in length.",
        "A usual game lasts {median} turns. {share} of games are far longer or shorter.",
        "Very short or long games",
    ),
}
_OF_FREE_PLAY = {
    "rivals": "wins {share}, where a fair share is {usual}",
    "together": "wins {share} of games, where free play wins {usual}",
    "score": "scores {share} on average, where free play scores {usual}",
}
_OF_SKILL = {
    "rivals": "Against rivals who move at random, a skilled player wins only {share}. "
    "A fair share is {usual}.",
    "together": "Skilled play wins {share} of games, and random moves win {usual}.",
    "score": "Skilled play scores {share} on average, and random moves score {usual}.",
}
_STAPLE = "Nobody can do without {name}{at_its_cost}."
_HABIT = " It chooses {} {} of the times that it can, where the others do so {} of the time."
KIND_NAMES = {
    "seat": "Seats",
    "start": "Factions and starts",
    "item": "Cards and items",
    "action": "Actions",
    "track": "Tracks",
    "strategy": "Strategies",
    "snowball": "Comebacks",
    "luck": "Skill against luck",
    "difficulty": "Difficulty",
    "length": "Length and endings",
    "stall": "Games that end",
}
_LARGE = 0.25


def percent(share: float) -> str:
    """In whole points, unless that would hide what is left."""
    is_near_an_end = 0 < min(share, 1 - share) < 0.03
    return phrases.percent(share) if is_near_an_end else f"{100 * share:.0f}%"


def is_of_score(check: Check, sides: Sides) -> bool:
    """Whether its number is a score, and not a share."""
    is_of_results = check.flaw.kind in ("item", "action", "luck")
    return is_of_results and not sides.has_wins and check.flaw is not Flaw.UNREACHED_ITEM


def number(value: float, check: Check, sides: Sides) -> str:
    return f"{value:,.1f}" if is_of_score(check, sides) else percent(value)


def _slots(check: Check, audit: Audit) -> dict[str, Any]:
    sides, facts = audit.evidence.manifest.sides(check.players), check.facts
    contest = "rivals" if sides.has_rivals else "together" if sides.has_wins else "score"
    shown = check.shown.value if check.shown else 0
    numbers = {"share": number(shown, check, sides), "usual": number(check.usual, check, sides)}
    large = " large" * (abs(shown - check.usual) > _LARGE * check.usual)
    edge = "advantage" if shown > check.usual else "handicap"
    always = "always" if check.is_preferring else "never"
    habits = [(move, *map(percent, rates)) for move, *rates in facts.get("habits", ())]
    furthest, other = facts.get("opposite", (0, ""))
    return (
        facts
        | numbers
        | {
            "name": check.name,
            "Name": phrases.upper_first(check.name),
            "an_advantage": f"a{'n' * (not large and edge == 'advantage')}{large} {edge}",
            "other_end": f" and {other} wins {percent(furthest)}" * bool(other),
            "for_its_cost": f" for its cost of {facts.get('cost')}"
            * (facts.get("cost") is not None),
            "at_its_cost": f" at its cost of {facts.get('cost')}" * (facts.get("cost") is not None),
            "in_100": f"{100 * shown:.0f}" if shown >= 0.01 or not shown else "under 1",
            "rate": percent(facts.get("rate", 0)),
            "Who": "A player who" if sides.has_rivals or sides.players == 1 else "A table that",
            "fares": _OF_FREE_PLAY[contest].format_map(numbers),
            "skill": _OF_SKILL[contest].format_map(numbers),
            "always": always,
            "Result": "Wins" if sides.has_wins else "Score",
            "habit": _HABIT.format(*habits[0]) if habits else "",
        }
    )


def headline(check: Check, audit: Audit) -> str:
    said = _STAPLE if check.facts.get("is_staple") else _CATALOGUE[check.flaw].headline
    return said.format_map(_slots(check, audit))


def evidence(check: Check, audit: Audit) -> str:
    return _CATALOGUE[check.flaw].evidence.format_map(_slots(check, audit))


def measure(check: Check, audit: Audit) -> str:
    return _CATALOGUE[check.flaw].measure.format_map(_slots(check, audit))


def fair_cost(problem: Problem, audit: Audit) -> int | None:
    """That of its fix, or else the one that the other items' worths and costs suggest."""
    check, after = problem.check, problem.fix and problem.fix.after
    cost = after.facts.get("cost") if after and problem.fix and problem.fix.is_confirmed else None
    return cost if cost not in (None, check.facts.get("cost")) else check.facts.get("fair")


def of_cost(problem: Problem, audit: Audit) -> Iterator[str]:
    if (fair := fair_cost(problem, audit)) is not None:
        yield f"A fair cost is about {fair}."


def statement(problem: Problem, audit: Audit) -> str:
    said = [headline(problem.check, audit), evidence(problem.check, audit)]
    return " ".join([*said, *of_cost(problem, audit)])


def changes(edition: Edition, audit: Audit, since: Edition | None = None) -> Iterator[str]:
    """A sentence for each value that differs from another edition's, or from the present one."""
    players = audit.evidence.manifest.question.players[0]
    earlier = since or audit.record.editions[""]
    return differences(*(audit.look(one, players).values for one in (earlier, edition)))


def outcome(problem: Problem, fix: Fix, audit: Audit) -> str:
    after, sides = fix.after, audit.evidence.manifest.sides(problem.check.players)
    is_alike = after and after.shown and after.subject == problem.check.subject
    result = (
        f" That makes it {number(after.shown.value, after, sides)}."
        if after and after.shown and is_alike
        else ""
    )
    if after and after.flaw in (Flaw.UNFAIR_SEAT, Flaw.UNFAIR_START) and after.amount:
        most = phrases.points(round(after.amount.interval()[1], 3))
        result = f" All are then within {most} of a fair share."
    if fix.is_confirmed:
        return f"Confirmed by bots that relearned the game.{result}"
    if audit.record.learner == "none":
        return f"Not confirmed, since this bot cannot relearn.{result}"
    if worse := next(audit.made_worse(fix.edition), None):
        return f"Not confirmed: it makes another problem worse. {headline(worse, audit)}"
    return f"Not confirmed: too few games were left to be sure.{result}"


def no_fix(problem: Problem) -> str:
    if not problem.attempts:
        return "No fix was looked for."
    if any(one.confirmation for one in problem.attempts):
        return "Nothing tried works: the best change failed when it was checked again."
    if not any(one.trials[1:] for one in problem.attempts):
        return "The game's data has no number that a fix could change."
    return "Nothing tried works."


def neutral(check: Check, audit: Audit) -> str:
    """Its evidence, for a table in which it may be fine, and has no headline."""
    said = evidence(check, audit).replace("wins only", "wins")
    return (
        f"{phrases.upper_first(check.name)}: {said}"
        if check.name and check.name not in said
        else said
    )
