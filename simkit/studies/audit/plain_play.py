"""The checks that need only the bot in every seat, and random play beside it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import astuple, replace
from functools import cache, partial
from itertools import combinations, pairwise

import numpy as np

from simkit.analysis import metrics
from simkit.ledger.tracks import Track
from simkit.report.figure_titles import quantile
from simkit.schema.ledger import ENDING, Column

from .amounts import Amount
from .counting import END, HALFWAY, LAST_SPACE, LEADER_WINS
from .flaws import Check, Flaw
from .look import Look
from .record import LOGGED, PLAIN, RANDOM, SKILL

_RARE_ENDING = 0.01
_OFTEN_LED = 0.25
"""A track says nothing of who is ahead unless this share of games has a sole leader."""
_SHORTEST_TRACK, _MUCH_LONGER = 3, 1.25
_OF_LEVELS, _HARDEST = re.compile("level|difficult"), re.compile("hard|expert")


def seats(look: Look) -> Iterator[Check]:
    sides = look.sides
    shares = {
        side: look.level(PLAIN, metrics.WIN_SHARE, **{sides.key: side})
        for side in (range(1, sides.count + 1) if sides.has_rivals else ())
    }
    known = sorted((share.value, sides.name(side)) for side, share in shares.items() if share)
    for side, share in shares.items():
        own = share, sides.even, f"{sides.key} {side}", sides.name(side)
        check = _evenness(look, Flaw.UNFAIR_SEAT, *own)
        if share and known[2:]:
            check = replace(check, facts={"opposite": known[-(share.value < sides.even)]})
        yield check


def starts(look: Look) -> Iterator[Check]:
    focus, sides = look.evidence.focus, look.sides
    traits = (one for one in focus.manifest.ledger.columns if one.name in focus.starts)
    for trait in traits if sides.has_rivals else ():
        shares = {
            one: look.level(PLAIN, metrics.WIN_SHARE, **{trait.name: one}) for one in trait.values
        }
        met = [value for value, share in shares.items() if share]
        if _go_with_the_seats(look, filter(None, shares.values())):
            continue
        for value in met if met[1:] else ():
            own = shares[value], sides.even, value, trait.values[value]
            yield _evenness(look, Flaw.UNFAIR_START, *own, trait)
        for pair in combinations(met, 2):
            yield from _matchup(look, trait, *pair)


def _go_with_the_seats(look: Look, shares: Iterable[Amount]) -> bool:
    """If each seat always has the same value, the seats' checks have said it all."""
    seats = (look.level(PLAIN, metrics.WIN_SHARE, seat=one + 1) for one in range(look.players))
    own, theirs = (
        Counter(astuple(one.terms[0][1].estimate.sums) for one in each if one)
        for each in (shares, seats)
    )
    return own == theirs


def _matchup(look: Look, trait: Column, *pair: str) -> Iterator[Check]:
    """Only beyond what the two values' results against all the others would lead one to expect."""

    def ahead(one: str, other: str) -> Amount | None:
        return look.level(PLAIN, metrics.MATCHUP, **{trait.name: one, metrics.VERSUS: other})

    if not (share := ahead(*pair)):
        return
    one, other = pair if share.value >= 0.5 else pair[::-1]
    share = ahead(one, other) or share
    thirds = [
        (ahead(one, third), ahead(other, third)) for third in trait.values if third not in pair
    ]
    if gaps := [own - theirs for own, theirs in thirds if own and theirs]:
        expected = Amount.mean(gaps) * (Amount.mean(gaps).value > 0)
        yield Check(
            *(Flaw.UNFAIR_MATCHUP, look.players, one, PLAIN, share - 0.5 - expected),
            *(trait.values[one], trait.name, share, 0.5, {"rival": trait.values[other]}),
            scale=look.tolerance,
            unit=0.5,
        )


def _evenness(
    look: Look,
    flaw: Flaw,
    share: Amount | None,
    even: float,
    subject: str,
    name: str,
    trait: Column | None = None,
) -> Check:
    away = share and (share - even) * (1 if share.value >= even else -1)
    group, facts = (trait.name, {"trait": trait.label}) if trait else ("", {})
    return Check(
        *(flaw, look.players, subject, PLAIN, away, name, group, share, even, facts),
        scale=look.tolerance,
        unit=even,
    )


def tracks(look: Look) -> Iterator[Check]:
    for track in look.evidence.manifest.ledger.all(Track):
        if not track.shows_lead:
            yield from _finishing(look, track)
            yield from _leading(look, Flaw.DECIDING_TRACK, track, END, look.sides.even)


def snowball(look: Look) -> Iterator[Check]:
    for track in look.evidence.manifest.ledger.all(Track) if look.sides.has_rivals else ():
        yield from _leading(look, Flaw.SNOWBALL, track, HALFWAY, steady_lead(look.sides.count))


@cache
def steady_lead(sides: int) -> float:
    """How often the halfway leader wins, where the two halves count alike and are independent."""
    first, second = np.random.default_rng(0).standard_normal((2, 200_000, sides))
    return round(float(np.mean(first.argmax(axis=1) == (first + second).argmax(axis=1))), 2)


def _leading(look: Look, flaw: Flaw, track: Track, when: str, usual: float) -> Iterator[Check]:
    wins = look.level(LOGGED, LEADER_WINS, track=track.name, when=when)
    led = wins and wins.terms[0][1].finding.games >= _OFTEN_LED * wins.terms[0][1].played
    if look.sides.has_rivals and (led or not look.level(LOGGED, metrics.CAPPED)):
        amount, group = wins and (wins - usual) * (1 / (1 - usual)), track.name * (when == END)
        yield Check(flaw, look.players, track.name, LOGGED, amount, track.label, group, wins, usual)


def _finishing(look: Look, track: Track) -> Iterator[Check]:
    check = partial(Check, Flaw.FINISHED_TRACK, look.players, track.name, LOGGED)
    spaces = look.histogram(LOGGED, LAST_SPACE, track=track.name)
    if not (games := look.level(LOGGED, metrics.TURNS)):
        yield check(None, track.label, track.name)
    elif spaces and max(spaces) >= _SHORTEST_TRACK:
        end = max([*spaces, *(one.space for one in track.landmarks)])
        share = games.as_share(spaces[end] / spaces.total())
        yield check(share, track.label, track.name, share, facts={"space": end})


def luck(look: Look) -> Iterator[Check]:
    """The amount is the share of the way to certain victory that skill does not cover."""
    sides, test = look.sides, SKILL if look.sides.has_rivals else RANDOM
    if look.edition.bot == "random" or not look.tests_moves:
        return
    skilled = look.result(SKILL if sides.has_rivals else PLAIN)
    aimless = look.usual() if sides.has_rivals else look.result(RANDOM)
    edge = (gain := look.gain(RANDOM)) and -gain
    if sides.has_wins:
        edge = skilled and aimless and (skilled - aimless) * (1 / max(1 - aimless.value, 0.01))
    capped = look.level(test, metrics.CAPPED)
    cannot_finish = bool(capped and capped.value > metrics.MOSTLY_CAPPED and not sides.has_rivals)
    # Where every game ends on much the same score, skill shows in how soon.
    turns = [one.value for it in (PLAIN, RANDOM) if (one := look.level(it, metrics.TURNS))]
    is_a_race = not sides.has_wins and bool(turns) and max(turns) > _MUCH_LONGER * min(turns)
    usual = aimless.value if aimless else 0
    yield Check(
        *(Flaw.LUCK, look.players, "skill", test, edge and -edge + 1, "", "", skilled, usual),
        is_excused=cannot_finish or is_a_race,
    )


def difficulty(look: Look) -> Iterator[Check]:
    if not look.sides.has_win_rate:
        return
    rate = look.level(PLAIN, metrics.WIN_RATE)
    for flaw, sign in ((Flaw.TOO_EASY, 1), (Flaw.TOO_HARD, -1)):
        yield Check(flaw, look.players, "win rate", PLAIN, rate and (rate - 0.5) * sign, shown=rate)
    for trait in look.evidence.manifest.ledger.of("game", "trait"):
        if not trait.outcome and _OF_LEVELS.search(f"{trait.name} {trait.label}".lower()):
            yield from _levels(look, trait)


def _levels(look: Look, trait: Column) -> Iterator[Check]:
    """They are listed from the easiest, unless the first is called hard."""
    listed = [*trait.values][:: -1 if _HARDEST.search(next(iter(trait.values), "")) else 1]
    rates = ((one, look.level(PLAIN, metrics.WIN_RATE, **{trait.name: one})) for one in listed)
    for (easier, below), (harder, above) in pairwise((one, rate) for one, rate in rates if rate):
        yield Check(
            *(Flaw.LEVELS_OUT_OF_ORDER, look.players, harder, PLAIN, above - below),
            *(trait.values[harder], trait.name, above, below.value),
            {"easier": trait.values[easier]},
            look.tolerance,
        )


def length(look: Look) -> Iterator[Check]:
    games, turns = look.level(PLAIN, metrics.TURNS), look.histogram(PLAIN, "turns")
    odd, facts = None, {}
    if games and turns:
        facts = {"median": (median := quantile(turns, 0.5))}
        least = 0 if look.sides.has_win_rate else median / 2  # A loss may well come early.
        far = (n for one, n in turns.items() if not least <= one <= 2 * median)
        odd = games.as_share(sum(far) / turns.total())
    yield Check(Flaw.UNEVEN_LENGTH, look.players, "turns", PLAIN, odd, shown=odd, facts=facts)
    for trait in look.evidence.manifest.ledger.of("game", "trait"):
        for value, name in trait.values.items() if trait.name == ENDING else ():
            share, *others = (
                one.level(PLAIN, metrics.TRAIT_SHARE, **{ENDING: value})
                for one in (look, *look.other_counts())
            )
            amount = share and share * (-1 / _RARE_ENDING) + 1
            yield Check(
                *(Flaw.UNUSED_ENDING, look.players, value, PLAIN, amount, name, value, share),
                is_excused=any(one.value > _RARE_ENDING / 5 for one in others if one),
            )


def stalls(look: Look) -> Iterator[Check]:
    own, aimless = (look.level(test, metrics.CAPPED) for test in (PLAIN, RANDOM))
    yield Check(Flaw.STALL, look.players, "endless games", PLAIN, own, shown=own)
    if look.tests_moves:
        yield Check(
            *(Flaw.AIMLESS_STALL, look.players, "endless games", RANDOM, aimless),
            shown=aimless,
            is_excused=bool(own and own.value > Flaw.STALL.ceiling),
        )
