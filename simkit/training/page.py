"""Training's progress and result in sentences, and its learning curve."""

from collections.abc import Iterator, Mapping, Sequence

from simkit.analysis.metrics import MOSTLY_CAPPED, SCORE, TURNS, WIN_RATE
from simkit.report import figures, phrases, together
from simkit.report.document import Block, Claims, Document, Figure, Section, Table, Verdict
from simkit.schema.findings import Finding
from simkit.schema.sides import Sides

from .checkpoints import LEARNER, Checkpoint, Measured

Curves = Mapping[Sides, Sequence[Checkpoint]]

_AGAINST = (
    "At each checkpoint one learner takes each {} in turn against a table of one opponent, "
    "on deals that it does not learn from."
)
_BESIDE = (
    "Where there is no rival, the learner plays every seat at each checkpoint, on deals that it "
    "does not learn from. So did each other bot, once."
)


def training_report(
    title: str,
    summary: Sequence[str],
    curves: Curves,
    changes: Sequence[object],
    notes: Sequence[str],
    sections: Sequence[Section],
) -> Document:
    """`summary` begins with a sentence for each of the curves."""
    rivals = {sides: own for sides, own in curves.items() if sides.has_rivals}
    alone = {sides: own for sides, own in curves.items() if not sides.has_rivals}
    said = dict(zip(curves, summary, strict=False))
    blocks: list[Block] = []
    how = []
    if rivals:
        blocks += _against(rivals, said[[*rivals][-1]])
        how.append(_AGAINST.format(" or ".join(sorted({sides.key for sides in rivals}))))
    if alone:
        blocks += _beside(alone, said[[*alone][-1]])
        how.append(_BESIDE)
    basis = [
        *notes,
        " ".join([*how, "Brackets and bands are 95% intervals."]),
        "The latest checkpoint is kept unless it is clearly worse than an earlier one. These games "
        "chose it, so measure it afresh with `simkit tournament` before quoting its strength.",
        *([f"Changed from the shipped data: {'; '.join(map(str, changes))}."] if changes else []),
    ]
    verdict, curve = Verdict("", Claims.of(summary).claims), Section("Learning curve", blocks)
    return Document(f"{title}: training", verdict, basis, [curve, *sections])


def _against(curves: Curves, finding: str) -> Iterator[Block]:
    opponents = list(next(iter(curves.values()))[0].win_shares)
    panels = {
        _count(sides): {
            f"against {name}": [(one.games, _found(one.win_shares[name])) for one in checkpoints]
            for name in opponents
        }
        for sides, checkpoints in curves.items()
    }
    even = {_count(sides): sides.even for sides in curves}
    drawn = figures.curves(panels, "Games of self-play", "Win share", shares=True, even=even)
    yield Figure("Win share as it learns.", drawn, finding)
    rows = [
        [*_progress(sides, one), *(share_text(one.win_shares[name]) for name in opponents)]
        for sides, checkpoints in curves.items()
        for one in checkpoints
    ]
    header = ["Players", "Games", "Seconds", *(f"Against {name}" for name in opponents)]
    yield Table("Checkpoints", header, rows)


def _beside(curves: Curves, finding: str) -> Iterator[Block]:
    first = next(iter(curves))
    metric, columns = together.measure_of(first), together.columns(first.can_be_lost)
    panels = {
        _count(sides): {
            bot: [
                (one.games, _found(one.results[bot][metric.name]))
                for one in checkpoints
                if metric.name in one.results[bot]
            ]
            for bot in checkpoints[0].results
        }
        for sides, checkpoints in curves.items()
    }
    name = phrases.upper_first(metric.words)
    drawn = figures.curves(panels, "Games of self-play", name, shares=first.can_be_lost)
    yield Figure(f"{name} as it learns.", drawn, finding)
    rows = [
        [*_progress(sides, one), *(_text(one, LEARNER, own.name) for own in columns.values())]
        for sides, checkpoints in curves.items()
        for one in checkpoints
    ]
    yield Table("Checkpoints", ["Players", "Games", "Seconds", *columns], rows)


def _count(sides: Sides) -> str:
    return phrases.count(sides.players, "player")


def _progress(sides: Sides, checkpoint: Checkpoint) -> list[str]:
    return [str(sides.players), f"{checkpoint.games:,}", f"{checkpoint.seconds:.0f}"]


def _found(measured: Measured) -> Finding:
    """For a figure or a phrase. Its games are not told."""
    return Finding("", "", {}, *measured, 0)


def share_text(measured: Measured) -> str:
    return "{:.1f}% ({:.1f} to {:.1f})".format(*(100 * one for one in measured))


def _text(checkpoint: Checkpoint, bot: str, metric: str) -> str:
    if (measured := checkpoint.results[bot].get(metric)) is None:
        return phrases.NOTHING
    return share_text(measured) if metric == WIN_RATE.name else phrases.number(_found(measured))


def shares(checkpoint: Checkpoint) -> dict[str, str]:
    return {opponent: share_text(one) for opponent, one in checkpoint.win_shares.items()}


def _result(sides: Sides, checkpoint: Checkpoint, bot: str = LEARNER) -> str:
    """What a bot does, starting with the verb."""
    if sides.has_rivals:
        each = (f"{share} against {name}" for name, share in shares(checkpoint).items())
        return f"wins {phrases.listed(each)}"
    if sides.has_win_rate:
        return f"wins {_text(checkpoint, bot, WIN_RATE.name)} of games"
    if SCORE.name not in checkpoint.results[bot]:
        return "finishes too few games to have a score"
    score, turns = (_text(checkpoint, bot, one.name) for one in (SCORE, TURNS))
    return f"scores {score} in {turns} turns"


def checkpoint_line(sides: Sides, checkpoint: Checkpoint) -> str:
    progress = f"{_count(sides)}, {checkpoint.games:,} games, {checkpoint.seconds:.0f} s"
    return f"{progress}: {_result(sides, checkpoint)}.{_capped(sides, checkpoint)}"


def _capped(sides: Sides, checkpoint: Checkpoint) -> str:
    def whose(bot: str) -> str:
        if sides.has_rivals:
            return f"against {bot}"
        return "of its own" if bot == LEARNER else f"of those of {bot}"

    each = [f"{phrases.percent(one)} {whose(bot)}" for bot, one in checkpoint.capped.items() if one]
    return f" Games were stopped at the cap: {phrases.listed(each)}." if each else ""


def training_summary(sides: Sides, kept: Checkpoint) -> str:
    opening, capped = f"With {_count(sides)}", _capped(sides, kept)
    own = kept.capped.values() if sides.has_rivals else [kept.capped[LEARNER]]
    if max(own, default=0) > MOSTLY_CAPPED:
        return (
            f"{opening}, most games did not finish, so nothing can be said of the "
            f"bot's strength, and it had little to learn from.{capped} Raise the cap."
        )
    if sides.has_rivals:
        who = "a team of trained bots" if sides.has_teams else "one trained bot"
        beside = f"An even share is {phrases.percent(sides.even)}."
        beside += " Games that nobody wins are left out." * sides.can_be_lost
    else:
        others = (f"{bot} {_result(sides, kept, bot)}" for bot in kept.results if bot != LEARNER)
        who, beside = "the trained bot", f"By comparison, {phrases.listed(others)}."
        beside += " A lower score is better." * (sides.lowest_wins and not sides.has_win_rate)
    capped += (" Those count as not won." if sides.has_wins else " Those are left out.") * bool(
        capped
    )
    if not kept.games:
        capped += " Training did not help: no later bot was better than the one that it began with."
    result = f"after {phrases.games(kept.games)}, {who} {_result(sides, kept)}"
    return f"{opening}, {result}. {beside}{capped}"
