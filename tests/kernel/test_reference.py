"""docs/kernel.md is the reference for a public module, so it must match that module."""

import dataclasses
import inspect
import re

from simkit import kernel
from tests.support import ROOT


def first_cells(*headers):
    """What is set as code in the first column of the tables with these headers."""
    page = (ROOT / "docs" / "kernel.md").read_text(encoding="utf-8")
    tables = re.findall(r"^\| (.*?) \|.*\n\|---.*\n((?:\|.*\n)+)", page, re.MULTILINE)
    rows = [row for header, body in tables if header in headers for row in body.splitlines()]
    found = (re.findall(r"`(\w+)(?:\((.*?)\))?`", row.split(" | ")[0]) for row in rows)
    return dict(pair for pairs in found for pair in pairs)


def test_it_lists_exactly_the_public_names():
    assert sorted(first_cells("Name")) == sorted(kernel.__all__)


def test_its_signatures_are_the_real_ones():
    for name, parameters in first_cells("Name").items():
        if parameters:
            real = inspect.signature(getattr(kernel, name)).parameters
            assert parameters == ", ".join(real), name


def test_it_lists_every_field_of_a_game():
    fields = {field.name for field in dataclasses.fields(kernel.Game)}
    assert set(first_cells("Entry", "Other field")) == fields
