"""Random numbers. Each pile and each line that rolls has a stream of its own."""

from simkit.kernel.chance import below, roll
from simkit.kernel.primitives import mix

from .primitives import progress, trusted


@trusted
def drawn(source: int, outcomes: int) -> int:
    """As the kernel's `roll`, whose sources come first where a game has both."""
    if progress().first_source and source < 0:
        return roll(progress().state, progress().first_source + source, outcomes)
    progress().draws[source] += 1
    place = ((progress().first_source + source) << 32) + progress().draws[source]
    return below(mix(progress().seed, place), outcomes)


@trusted
def drawn_from(source: int, bag: list[int], size: int) -> int:
    place, card = drawn(source, size), 0
    while place >= bag[card]:
        place -= bag[card]
        card += 1
    bag[card] -= 1
    return card
