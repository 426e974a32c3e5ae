"""The findings in plain sentences, most important first."""

from collections.abc import Iterator, Mapping, Sequence

from simkit.analysis import metrics
from simkit.schema.findings import Finding
from simkit.schema.ledger import Column

from . import phrases
from .document import Table
from .naming import bot_name
from .repeats import held
from .results import Results

Named = Sequence[tuple[str, Finding]]
_MOST_NAMED = 4


def seats(results: Results, players: int) -> Named:
    return [
        (f"seat {one.by['seat']}", one) for one in results.find(metrics.WIN_SHARE, players, "seat")
    ]


def bots(results: Results, players: int) -> Named:
    return results.named(
        metrics.WIN_SHARE, players, "bot", {bot: bot_name(bot) for bot in results.variant.bots}
    )


def headlines(results: Results) -> list[str]:
    if not results.counts:
        return ["No game was finished, so there is nothing to report yet."]
    parts = (_capped, _seats, _bots, _traits, _pace)
    return [
        sentence for part in parts for count in results.counts for sentence in part(results, count)
    ]


def fairness(subject: str, named: Named) -> str:
    """One sentence on judged win shares. `subject` is a plural, such as "the seats"."""
    judged = [(name, one, one.judgment) for name, one in named if one.judgment]
    even, tolerance = (
        phrases.percent(judged[0][2].reference),
        phrases.points(judged[0][2].tolerance),
    )
    judged.sort(key=lambda entry: -abs(entry[1].estimate - entry[2].reference))
    if beyond := [(name, one) for name, one, judgment in judged if judgment.verdict == "beyond"]:
        wins = [f"{name} wins {phrases.share(one)}" for name, one in _most_uneven(beyond)]
        more = len(beyond) - len(wins)
        return (
            f"{subject} are not even: {phrases.listed(wins)}, more than {tolerance} from {even}."
            + f" {more} more {'is' if more == 1 else 'are'} uneven." * bool(more)
        )
    furthest = f"The furthest is {judged[0][0]}, at {phrases.share(judged[0][1])}."
    needed = [judgment.games_needed for _, _, judgment in judged if judgment.games_needed]
    if not needed:
        return f"{subject} are even: each wins within {tolerance} of {even}. {furthest}"
    # One clear offender settles the question. To call them all even, every one must be settled.
    outside = [
        judgment.games_needed
        for _, one, judgment in judged
        if judgment.games_needed and abs(one.estimate - judgment.reference) > judgment.tolerance
    ]
    further = phrases.further_games(min(outside, default=max(needed)))
    return (
        f"it is unclear whether {subject} are within {tolerance} of {even}. {furthest} "
        f"If that holds, {further} would settle it."
    )


def stated(named: Named) -> list[Finding]:
    """The findings on which `fairness` rests. Any one that is uneven settles it."""
    beyond = [(name, one) for name, one in named if one.verdict == "beyond"]
    return [one for _, one in (_most_uneven(beyond) if beyond else _furthest_first(named))]


def _furthest_first(named: Named) -> Named:
    return sorted(named, key=lambda row: -abs(_lead(row[1])))


def _most_uneven(beyond: Named) -> Named:
    """The furthest from even, and the furthest on the other side, or else the next."""
    first, *others = _furthest_first(beyond)
    opposite = [row for row in others if _lead(row[1]) * _lead(first[1]) < 0]
    return [first, *(opposite or others)[:1]]


def _lead(finding: Finding) -> float:
    return finding.estimate - finding.judgment.reference if finding.judgment else 0


def spread(subject: str, named: Named, is_share: bool) -> tuple[str, list[Finding]]:
    """A sentence on findings that have no verdict, and those that it states."""
    ranked = sorted(named, key=lambda row: -row[1].estimate)
    shown = ranked if len(ranked) <= _MOST_NAMED else [ranked[0], ranked[-1]]
    said = [f"{phrases.level(one, is_share)} for {name}" for name, one in shown]
    told = f": {phrases.listed(said)}" if shown is ranked else f" runs from {' to '.join(said)}"
    return f"{subject}{told}.", [one for _, one in shown]


def _capped(results: Results, players: int) -> Iterator[str]:
    capped = results.one(metrics.CAPPED, players)
    if capped and capped.estimate > 0:
        count = round(capped.estimate * capped.games)
        sentence = (
            f"{count:,} of {phrases.games(capped.games)} were stopped at the cap without a result. "
            "All other findings leave them out."
        )
        yield results.with_count(players, sentence)


def _seats(results: Results, players: int) -> Iterator[str]:
    if named := seats(results, players):
        sentence = results.with_count(players, fairness("the seats", named))
        if results.variant.fixed_seats and results.has_several_bots:
            sentence += " Each bot kept its seat, so this mixes the seat's effect with the bot's."
        yield sentence + held(results, stated(named))


def _bots(results: Results, players: int) -> Iterator[str]:
    if named := bots(results, players):
        yield results.with_count(players, fairness("the bots", named)) + held(
            results, stated(named)
        )


def _traits(results: Results, players: int) -> Iterator[str]:
    """A trait is a headline only where it is clearly uneven. The others are in their section."""
    for trait in results.traits("player"):
        named = results.named(metrics.WIN_SHARE, players, trait.name, trait.values)
        if any(one.judgment and one.judgment.verdict == "beyond" for _, one in named):
            subject = f"the results by {phrases.lower_first(trait.label)}"
            sentence = results.with_count(players, fairness(subject, named))
            if results.variant.traits.get(trait.name) != "dealt":
                sentence += " It was not dealt at random, so seat or choice may be the cause."
            yield sentence + held(results, stated(named))


def _pace(results: Results, players: int) -> Iterator[str]:
    turns, score, margin, halfway = (
        results.one(metric, players)
        for metric in (metrics.TURNS, metrics.SCORE, metrics.MARGIN, metrics.HALFWAY_LEADER_WINS)
    )
    if turns and score and margin:
        sentence = (
            f"a game lasts {phrases.number(turns)} turns on average, the mean score is "
            f"{phrases.number(score)} and the winner is {phrases.number(margin)} ahead."
        )
        if halfway:
            sentence += f" The halfway leader wins {phrases.share(halfway)}."
        yield results.with_count(players, sentence)


def results_table(results: Results, title: str, key: str, names: Mapping[int, Named]) -> Table:
    """Win share, verdict and mean score for each seat, bot or value of a trait."""
    rows = []
    for players, named in names.items():
        for name, finding in named:
            same = {key: finding.by[key]}
            score, rank = (
                results.one(one, players, **same) for one in (metrics.SCORE, metrics.RANK)
            )
            figures = [phrases.share(finding), phrases.verdict(finding)]
            rows.append([str(players), name, *figures, phrases.number(score), phrases.number(rank)])
    header = ["Players", title, "Win share", "Verdict", "Mean score", "Mean rank"]
    return Table(f"Results by {phrases.lower_first(title)}", header, rows, text_columns=2)


def seats_table(results: Results) -> Table:
    named = {players: seats(results, players) for players in results.counts}
    return results_table(results, "Seat", "seat", named)


def bots_table(results: Results) -> Table:
    named = {players: bots(results, players) for players in results.counts}
    return results_table(results, "Bot", "bot", named)


def trait_table(results: Results, trait: Column) -> Table:
    named = {
        players: results.named(metrics.WIN_SHARE, players, trait.name, trait.values)
        for players in results.counts
    }
    return results_table(results, trait.label, trait.name, named)
