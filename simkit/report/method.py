"""Which values are invented, how the figures were made, and how to make them again."""

from collections import defaultdict
from collections.abc import Iterator

from simkit.schema.parsers import SHARES
from simkit.schema.values import as_toml

from .document import Command, Paragraph, Section, Table
from .results import Results

METHOD, STAND_INS = "Method", "Stand-in values"


def stand_ins(results: Results) -> Iterator[Section]:
    invented = [value for value in results.manifest.data if value.provenance == "stand-in"]
    if not invented:
        return
    kinds = defaultdict(list)
    for value in invented:
        kinds[value.key.partition(".")[0], value.about].append(value)
    summary = [[group, about, str(len(values))] for (group, about), values in kinds.items()]
    each = [
        [one.key, as_toml(one.value), "{} to {}".format(*one.plausible) if one.plausible else ""]
        for one in invented
    ]
    note = Paragraph(
        "The printed values of these components are unknown here, so they are invented, "
        "within what is known of the game. Every finding rests on them."
    )
    by_kind = Table("What is invented", ["Data", "Meaning", "Values"], summary, text_columns=2)
    every = Table("Each stand-in", ["Key", "Value", "Plausible"], each, folded=True, text_columns=3)
    yield Section(STAND_INS, [note, by_kind, every])


def method(results: Results) -> Iterator[Section]:
    repeat = Paragraph("This command plays the same games again:")
    command = Command(results.command)
    yield Section(METHOD, [*explanation(results), repeat, command, versions(results)])


def versions(results: Results) -> Paragraph:
    manifest = results.manifest
    libraries = ", ".join(f"{name} {version}" for name, version in manifest.libraries.items())
    return Paragraph(
        f"{manifest.game.title} version {manifest.game.version}, rules "
        f"{manifest.hashes.rules[:12]}, data {manifest.hashes.data[:12]}; {libraries}."
    )


def explanation(results: Results) -> list[Paragraph]:
    tolerance = results.manifest.tolerances[SHARES]
    return [
        Paragraph(
            "Each interval is a 95% interval for that finding alone. The independent unit is "
            "the deal: the seats of one game, and the seatings of one deal, are not counted as "
            "separate samples. A shared win is split."
        ),
        Paragraph(
            "A verdict compares a distance (from an even share, another variant or a baseline) "
            f"with a tolerance: {tolerance:g} percentage points (pp) for a "
            "share, and for any other metric a tenth of its standard deviation between games, "
            "unless it was given one. It uses an interval widened for all the findings that "
            "answer the same question, such as every seat at every player count. Within: all "
            "of that interval is inside the tolerance. Beyond: all of it is outside. Otherwise "
            "it is unclear."
        ),
        Paragraph(
            "Intervals cover the luck of the deals only. They do not cover the choice of bots, "
            "rulings or stand-in values."
        ),
    ]
