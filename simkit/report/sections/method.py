"""Which values are invented, how the figures were made, and how to make them again."""

import shlex
from collections import defaultdict
from collections.abc import Iterator

from simkit.schema.options import SHARES
from simkit.schema.values import as_toml

from ..document import Command, Paragraph, Section, Table
from ..results import Results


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
    yield Section(
        "Stand-in values",
        [
            Paragraph(
                "The printed values of these components are unknown here, so they are invented, "
                "within what is known of the game. Every finding rests on them."
            ),
            Table("What is invented", ["Data", "Meaning", "Values"], summary, text_columns=2),
            Table(
                "Each stand-in", ["Key", "Value", "Plausible"], each, folded=True, text_columns=3
            ),
        ],
    )


def method(results: Results) -> Iterator[Section]:
    manifest = results.manifest
    versions = ", ".join(f"{name} {version}" for name, version in manifest.libraries.items())
    yield Section(
        "Method",
        [
            Paragraph(
                "Each interval is a 95% interval for that finding alone. The independent unit is "
                "the deal: the seats of one game, and the seatings of one deal, are not counted as "
                "separate samples. A shared win is split."
            ),
            Paragraph(
                "A verdict compares a win share's distance from even with the tolerance of "
                f"{manifest.tolerances[SHARES]:g} percentage points. It uses an interval widened "
                "(Bonferroni) for all the shares that answer the same question, such as every seat "
                "at every player count. Within: all of that interval is inside the tolerance. "
                "Beyond: all of it is outside. Otherwise it is unclear."
            ),
            Paragraph(
                "Intervals cover the luck of the deals only. They do not cover the choice of bots, "
                "rulings or stand-in values. This command plays the same games again:"
            ),
            Command(shlex.join(_command(results))),
            Paragraph(
                f"{manifest.game.title} version {manifest.game.version}, rules "
                f"{manifest.hashes.rules[:12]}, data {manifest.hashes.data[:12]}; {versions}."
            ),
        ],
    )


def _command(results: Results) -> Iterator[str]:
    manifest, variant = results.manifest, results.variant
    counts = dict.fromkeys(str(part.players) for part in manifest.parts)
    is_tournament = manifest.kind == "tournament"
    yield from ("simkit", "tournament" if is_tournament else "run", manifest.game.name)
    yield from ("--players", ",".join(counts), "--games", str(manifest.games))
    yield from ("--bots", ",".join(manifest.bots if is_tournament else variant.bots))
    yield from ("--seed", str(manifest.seed), "--record", manifest.record)
    for change in variant.set:
        yield from ("--set", change)
    for metric, size in manifest.tolerances.items():
        yield from ("--tolerance", f"{size:g}" if metric == SHARES else f"{metric}={size:g}")
    if variant.fixed_seats:
        yield "--fixed-seats"
    if manifest.kind == "ladder":
        yield "--ladder"
