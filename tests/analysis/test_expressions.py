"""What an expression means, against Python's own arithmetic, and the intervals of own metrics."""

import contextlib

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.analysis.estimate import Estimate, Kind
from simkit.analysis.syntax import MOST_DEPTH, read_expression
from simkit.analysis.tally import Metric, Tally
from simkit.schema.errors import BadInput
from tests.analysis.synthetic import covers, rate
from tests.exact import pig_lengths
from tests.proofs import OWN_METRICS, exact_mean

ROWS = pl.DataFrame(
    {"turns": [5.0, 15.0, 25.0], "late": [None, 2.0, -7.0], "bot": ["it's", "a%", "Ab"]}
).with_columns(tie=pl.col("turns") > 20)
KINDS = {"turns": "number", "late": "number", "bot": "text", "tie": "truth"}


def program(text):
    def kind_of(name):
        if name not in KINDS:
            raise BadInput(f"no column {name}")
        return KINDS[name]

    return read_expression(text, kind_of)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("10 < turns < 20", [False, True, False]),
        ("25 >= turns > 5", [False, True, True]),
        ("(10 < turns) < 20", [True, True, True]),
        ("turns > 10 = tie", [True, False, True]),
        ("turns > 10 = 1", [False, True, True]),
        ("pow(10, 10) * turns", [5e10, 15e10, 25e10]),
        ("100000 * 100000 * turns", [5e10, 15e10, 25e10]),
        ("1 / 2 * turns", [2.5, 7.5, 12.5]),
        ("1_000 * turns AS thousands", [5000, 15_000, 25_000]),
        ("(turns > 10) - (turns < 20)", [-1, 0, 1]),
        ("-turns + 2 * 3", [1, -9, -19]),
        ("late // 2 + late % 2 / 10", [None, 1, -3.1]),
        ("NOT turns > 10 OR tie AND late < 0", [True, False, True]),
        ("turns > 10 XOR tie", [False, True, False]),
        ("turns NOT BETWEEN 10 AND 20 AND late IS NOT NULL", [False, False, True]),
        ("late NOT IN (2, 3)", [None, False, True]),
        ("late > 0 IS NOT TRUE", [True, False, True]),
        ("tie = 'true'", [False, False, True]),
        ("bot = 'it''s' OR bot ILIKE 'a_' AND bot NOT LIKE 'a%'", [True, False, True]),
        ("CASE turns WHEN 5 THEN 'short' WHEN 15 THEN 1 END", ["short", "1", None]),
        ("CASE WHEN late > 0 THEN late WHEN tie THEN 0 ELSE 9 END", [9, 2, 0]),
        ("coalesce(nullif(late, 2), greatest(turns, 10), 0)", [10, 15, -7]),
        ('round("turns" / 7, 1) + floor(sqrt(abs(-turns)))', [2.7, 5.1, 8.6]),
        ("+".join(["turns"] * 320), [1600, 4800, 8000]),
        ("nullif(" * 60 + "turns" + ",5)" * 60, [None, 15, 25]),
        ("(" * 60 + "turns" + " BETWEEN 1 AND 9)" * 60, [True, False, False]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_it_means_what_a_person_means(text, values):
    assert program(text).values(ROWS).to_list() == pytest.approx(values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("turns late", "missing before late"),
        ("turns > 1,000", "missing before ,"),
        ("turns > 10)", r"missing before \)"),
        ("2turns", "no column 2turns"),
        ("turns = 10 OR 20", "each side of OR needs a condition"),
        ("turns > 10 AND < 20", "a value is missing before <"),
        ("turns = late = 5", "join two comparisons with AND"),
        ("late = NULL", "write IS NULL"),
        ("turns = '5'", "needs text, and is given a number"),
        ("turns > 50%", "stops too soon"),
        ("bot = 'greedy", "' is not closed"),
        ("if(tie, 1)", "if takes 3"),
        ("round(turns, late)", "whole number of places"),
        ("CASE WHEN tie THEN 1", "END is missing at the end"),
        ("1e999", "too large"),
        ("(" * 101 + "1" + ")" * 101, f"nested {MOST_DEPTH} deep at most"),
    ],
    ids=lambda value: value[:40],
)
def test_anything_else_is_refused(text, message):
    with pytest.raises(BadInput, match=message):
        program(text)


WORDS = "turns late bot tie 1 2.5 'a' ' \" ( ) , + - * / % < = and or not is null in between"
WORDS += " like case when then else end if abs round greatest coalesce ; ²"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=6))
def test_any_words_are_read_or_refused(words):
    with contextlib.suppress(BadInput):
        assert len(program(" ".join(words)).values(ROWS)) == len(ROWS)


def own_estimate(values, reach):
    metric, tally = Metric("own", Kind.MEAN, "", 2**256), Tally()
    tally.add_exactly(pl.DataFrame({"deal": np.arange(len(values)), "own": values}), metric, "own")
    return Estimate(tally.sums[metric, ()], metric.kind, metric.unit, reach)


@pytest.mark.parametrize("text", OWN_METRICS)
@pytest.mark.parametrize("games", [20, 400])
def test_rare_constant_and_very_large_metrics_are_covered(text, games):
    own, lengths, exact = program(text), pig_lengths(), exact_mean(text)
    turns = pl.DataFrame({"turns": [float(one) for one in lengths]})
    values, chances = own.values(turns).to_numpy(), np.array([*lengths.values()])
    usual = np.random.default_rng(1).choice(len(chances), 20, p=chances)
    reach = own.reach(turns[usual])

    def is_covered(random):
        return covers(own_estimate(random.choice(values, games, p=chances), reach), exact)

    assert rate(is_covered, 250) >= 0.92
