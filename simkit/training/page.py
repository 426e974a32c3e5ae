"""Training's progress and result in sentences, and its learning curve."""

from collections.abc import Mapping, Sequence

from simkit.analysis.metrics import MOSTLY_CAPPED
from simkit.report import figures, phrases
from simkit.report.document import Block, Document, Figure, Section, Table
from simkit.schema.findings import Finding

from .trainer import Checkpoint


def training_report(
    title: str,
    summary: Sequence[str],
    curves: Mapping[int, Sequence[Checkpoint]],
    changes: Sequence[object],
) -> Document:
    opponents = list(next(iter(curves.values()))[0].win_shares)
    panels = {
        f"{players} players": {
            f"against {name}": [
                (one.games, Finding("win_share", name, {}, *one.win_shares[name], one.games))
                for one in checkpoints
            ]
            for name in opponents
        }
        for players, checkpoints in curves.items()
    }
    even = {f"{players} players": 1 / players for players in curves}
    drawn = figures.curves(panels, "Games of self-play", "Win share", shares=True, even=even)
    rows = [
        [str(players), f"{one.games:,}", f"{one.seconds:.0f}", *shares(one).values()]
        for players, checkpoints in curves.items()
        for one in checkpoints
    ]
    header = ["Players", "Games", "Seconds", *(f"Against {name}" for name in opponents)]
    basis = [
        "At each checkpoint one learner takes each seat in turn against a table of one opponent, "
        "on deals that it does not learn from. Brackets and bands are 95% intervals.",
        "The latest checkpoint is kept unless it is clearly worse than an earlier one. These games "
        "chose it, so measure it afresh with `simkit tournament` before quoting its strength.",
        *([f"Changed from the shipped data: {'; '.join(map(str, changes))}."] if changes else []),
    ]
    blocks: list[Block] = [
        Figure("Win share as it learns.", drawn, summary[-1] if summary else ""),
        Table("Checkpoints", header, rows),
    ]
    return Document(f"{title}: training", summary, basis, [Section("Learning curve", blocks)])


def shares(checkpoint: Checkpoint) -> dict[str, str]:
    return {
        opponent: f"{100 * share:.1f}% ({100 * low:.1f} to {100 * high:.1f})"
        for opponent, (share, low, high) in checkpoint.win_shares.items()
    }


def _wins(checkpoint: Checkpoint) -> str:
    return phrases.listed(f"{share} against {name}" for name, share in shares(checkpoint).items())


def checkpoint_line(players: int, checkpoint: Checkpoint) -> str:
    progress = f"{players} players, {checkpoint.games:,} games, {checkpoint.seconds:.0f} s"
    return f"{progress}: wins {_wins(checkpoint)}.{_capped(checkpoint)}"


def _capped(checkpoint: Checkpoint) -> str:
    each = [
        f"{phrases.percent(one)} against {name}" for name, one in checkpoint.capped.items() if one
    ]
    return f" Games were stopped at the cap: {phrases.listed(each)}." if each else ""


def training_summary(players: int, kept: Checkpoint) -> str:
    if max(kept.capped.values(), default=0) > MOSTLY_CAPPED:
        return (
            f"With {players} players, most games did not finish, so nothing can be said of the "
            f"bot's strength, and it had little to learn from.{_capped(kept)} Raise the cap."
        )
    return (
        f"With {players} players, after {phrases.games(kept.games)}, one trained bot wins "
        f"{_wins(kept)}. An even share is {phrases.percent(1 / players)}.{_capped(kept)}"
    ) + " Those count as not won." * any(kept.capped.values())
