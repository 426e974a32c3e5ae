"""Puts together what any kind of study says, prints and reports."""

from typing import TypeVar

from simkit.schema.findings import Finding, without_effect

from . import basis, cautions, phrases, repeats, slices
from .document import Document, Section, Table
from .results import Results

_Part = TypeVar("_Part")

_TOO_FEW = "Too few games are finished to say anything."


def sentences(results: Results) -> list[str]:
    if results.spec.verdict:
        return results.spec.verdict(results).lines
    if not results.manifest.games_played:
        return [phrases.NO_GAMES]
    own = list(results.spec.sentences(results)) or [_TOO_FEW]
    first, sliced = list(results.spec.watched(results)), list(slices.sentences(results))
    said = _with_slices(results, [*first, *own, *repeats.sentences(results)], sliced)
    return cautions.around(results, said)


def _with_slices(results: Results, said: list[_Part], sliced: list[_Part]) -> list[_Part]:
    """Slices are what a plain run was asked for. In a what-if they come after the answer."""
    return [*said, *sliced] if results.focus.spec.compares else [*sliced, *said]


def answer(results: Results) -> tuple[list[str], list[Section]]:
    """As one question among others. If it watches or slices findings, it shows only those."""
    spec, focus = results.spec, results.focus
    if spec.verdict:
        return sentences(results), [*spec.sections(results)]
    first, sliced = list(spec.watched(results)), list(slices.sentences(results))
    if not (first or (sliced and spec.is_survey)):
        said = [*spec.sentences(results), *sliced] if results.manifest.games_played else []
        tables = Section("", [*repeats.folded_tables(results)])
        said = cautions.around(results, said or [_TOO_FEW])
        return said, [*spec.sections(results), *slices.sections(results), tables]

    def is_shown(one: Finding) -> bool:
        return focus.is_watched(one.metric, without_effect(one)) or slices.is_sliced(results, one)

    blocks = [block for section in slices.sections(results) for block in section.blocks]
    blocks += spec.watched_blocks(results) if first else ()
    blocks += repeats.folded_tables(results, is_shown)
    return cautions.around(results, _with_slices(results, first, sliced)), [Section("", blocks)]


def terminal_tables(results: Results) -> list[Table]:
    tables = [*results.spec.tables(results), *slices.tables(results), *repeats.tables(results)]
    return [table for table in tables if table.rows]


def document(results: Results) -> Document:
    spec = results.spec
    further = [*repeats.sections(results), *slices.sections(results)]
    if spec.is_survey and (blocks := [*spec.watched_blocks(results)]):
        further.insert(0, Section("Watched findings", blocks))
    sections = _with_slices(results, [*spec.sections(results)], further)
    is_titled = results.question.title and not results.manifest.baseline  # That is a file's name.
    return Document(
        f"{results.manifest.game.title}: {results.question.title if is_titled else spec.title}",
        sentences(results),
        [*filter(None, [results.question.about]), *basis.basis(results)],
        [*sections, *basis.stand_ins(results), *basis.method(results)],
        verdict=spec.verdict(results) if spec.verdict else None,
        figure=spec.figure(results) or None,
    )
