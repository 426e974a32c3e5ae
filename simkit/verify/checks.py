"""Every check, by name. Each takes a `Subject`, and raises `Fault` with what it found."""

from collections.abc import Callable

from . import fairness, repeatability, secrecy, soundness, storage
from .subject import Subject

CHECKS: dict[str, Callable[[Subject], None]] = {
    check.__name__: check
    for check in (
        soundness.invariants_hold,
        soundness.stand_ins_are_valid,
        soundness.extreme_values_play,
        soundness.games_stop_at_the_cap,
        soundness.actions_are_well_formed,
        soundness.ledger_is_never_read,
        soundness.grants_are_sound,
        secrecy.secrets_stay_secret,
        secrecy.chance_is_a_step,
        repeatability.same_in_fresh_processes,
        repeatability.same_in_any_pieces,
        repeatability.no_stream_repeats,
        repeatability.extreme_seeds_repeat,
        repeatability.same_uncompiled,
        fairness.equal_moves_are_equally_likely,
        fairness.seatings_are_fair,
        fairness.ties_are_ranked_and_shared,
        storage.headlines_follow_from_rows,
    )
}
