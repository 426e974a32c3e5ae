"""Training's progress and result, in sentences."""

from simkit.schema.training import Checkpoint

from . import phrases


def shares(checkpoint: Checkpoint) -> dict[str, str]:
    return {
        opponent: f"{100 * share:.1f}% ({100 * low:.1f} to {100 * high:.1f})"
        for opponent, (share, low, high) in checkpoint.win_shares.items()
    }


def _wins(checkpoint: Checkpoint) -> str:
    return phrases.listed(f"{share} against {name}" for name, share in shares(checkpoint).items())


def checkpoint_line(players: int, checkpoint: Checkpoint) -> str:
    progress = f"{players} players, {checkpoint.games:,} games, {checkpoint.seconds:.0f} s"
    return f"{progress}: wins {_wins(checkpoint)}."


def training_summary(players: int, kept: Checkpoint) -> str:
    return (
        f"With {players} players, after {phrases.games(kept.games)}, one trained bot wins "
        f"{_wins(kept)}. An even share is {phrases.percent(1 / players)}."
    )
