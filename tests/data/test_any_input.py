"""Whatever a file holds, it is read or refused, and no row of it vanishes in silence."""

import csv
import io
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from simkit.data.data_files import read_data_files
from simkit.data.sheets.csv_files import read_csv
from simkit.data.sheets.notation import read_cell
from simkit.data.sheets.slots import Slots
from simkit.data.sheets.text import tidy
from simkit.schema.errors import BadInput
from tests.data.workbooks import ods, ods_row, ods_table, repacked, workbook
from tests.support import KERNEL_STARTER, shipped

CLIMB = str(KERNEL_STARTER)
HEADERS = [
    "id",
    "Name",
    "Qty",
    "Cost",
    "Steps",
    "No.",
    "Notes",
    "keep row",
    "remove",
    "confirm",
    "key",
    "value",
    "Card",
    "cots",
]
NAMES = [
    "Walk",
    "walk",
    "Ice wall",
    "Rope",
    "Axe",
    "Total",
    "Sum cards",
    "Average",
    "# 1",
    "Верёвка",
    "🐪",
    "rounds",
    "1",
    "",
]
PIECES = [*"0123456789 ,;.-+=#'\"[]{}:x*e%\t\n", "1e99", "nan", "9" * 5000, "²", "٣", "\u0301"]
PIECES += ["gold", "silver", "none", "TRUE", "starting_food.", "\u200b", "\ufeff", "ǅ", "İ"]
MARKS = ["", "-1", "0", "1", "1e9", "9" * 30, "9" * 5000, "nan", "A0", "ZZZZ1", "A1:XFD1048576"]
MARKS += ["s", "b", "e", "str", "inlineStr", "true", "date", "percentage", "../..", "<", "&#0;"]


def junk(random):
    return "".join(random.choices(PIECES, k=random.choice([0, 1, 1, 2, 3, 8])))


def table(random):
    rows, mess = [], random.choice([0, 0.03, 0.3])
    for _ in range(random.choice([1, 1, 2])):
        header = random.sample(HEADERS[1:5], random.choice([2, 4, 4]))
        header = [*header, *random.sample(HEADERS, random.choice([0, 0, 1, 2]))]
        rows.append(header)
        for _ in range(random.randrange(5)):
            naming = ("id", "Name", "key", "Card", "No.")
            rows.append([random.choice(NAMES if one in naming else "112") for one in header])
    return [[junk(random) if random.random() < mess else one for one in row] for row in rows]


def csv_file(random):
    separator = random.choice(",;\t")
    text = "\n".join(map(separator.join, table(random)))
    return {"data.csv": text.encode(random.choice(["utf-8", "utf-16", "cp1252"]), "replace")}


def damaged(random, files):
    """With a few of its attributes, values or tags changed, or else some bytes."""

    def edit(name, text):
        if random.random() < 0.25 and "theme" not in name:
            spots = list(re.finditer(r'(?<==")[^"]{0,20}(?=")|(?<=>)[^<]+|<[^<>]*/>', text))
            spot = random.choice(spots)
            text = text[: spot.start()] + random.choice(MARKS) + text[spot.end() :]
        return name, text

    ((name, content),) = repacked(files, edit).items()
    content = bytearray(content)
    for _ in range(random.choice([0, 0, 0, 0, 3])):
        content[random.randrange(len(content))] = random.randrange(256)
    return {name: bytes(content)}


def xlsx_file(random):
    def decorate(book):
        book["Deck"].merge_cells(random.choice(["A1:B1", "B2:B3", "A3:D3", "H9:I9"]))
        book["Deck"].row_dimensions[2].hidden = book["Deck"].column_dimensions["B"].hidden = True

    def typed():
        return [[int(one) if one in ("1", "2") else one for one in row] for row in table(random)]

    others = {
        random.choice(["cards", "values", "More"]): typed() for _ in range(random.randrange(2))
    }
    return damaged(random, workbook(decorate, Deck=typed(), **others))


def ods_file(random):
    number = 'office:value-type="float" office:value="2" table:number-columns-repeated="1"'
    rows = [
        ods_row(*(number if one == "2" else one.replace("=", "") for one in row))
        for row in table(random)
    ]
    return damaged(random, ods(ods_table(random.choice(["cards", "Deck"]), *rows)))


def try_file(make, seed, folder):
    random, loaded = Random(seed), shipped(CLIMB)
    ((name, content),) = make(random).items()
    (folder / name).write_bytes(content)
    with suppress(BadInput):
        found = read_data_files(loaded.game, loaded.dataset, [folder / name], seed % 2 == 0)
        found.require_playable(loaded.game, found.dataset, ())
        return found
    return None


def try_cells(game, seeds):
    loaded = shipped(game)
    dataset, accepted = loaded.dataset, 0
    columns = {dataset.column_key(key): value for key, value in dataset.values.items()}
    slots = list(map(Slots(loaded.game, dataset).of, columns.values()))
    for random in map(Random, seeds):
        slot = random.choice(slots)
        with suppress(BadInput):
            slot.meaning(read_cell(tidy(junk(random)), slot, dataset.data), dataset.data)
            accepted += 1
    return accepted


@pytest.mark.parametrize(("make", "count"), [(csv_file, 200), (xlsx_file, 40), (ods_file, 80)])
def test_any_file_is_read_or_refused(tmp_path, make, count):
    assert {try_file(make, seed, tmp_path) is None for seed in range(count)} == {True, False}


def test_any_cell_is_read_or_refused():
    assert 0 < try_cells("ezra", range(2000)) < 2000


def try_round_trip(seed):
    """Python's writer quotes as Excel does."""
    random, file = Random(seed), io.StringIO()
    separator = random.choice(",;\t")
    rows = [["id", "name", "cost"]]
    rows += [[f"a{junk(random)}z", junk(random) + "z", "1"] for _ in range(3)]
    if separator == "\t":  # There, a cell of tabs and line ends cannot be told from rows.
        rows = [[cell.replace("\t", " ") for cell in row] for row in rows]
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    sheet = read_csv(Path("a.csv"), file.getvalue(), rows[0], print)
    found = [[cell.lstrip("'") for cell in row.cells.values()] for row in sheet.rows]
    assert found == [[tidy(cell).lstrip("'") for cell in row] for row in rows]


def test_well_quoted_cells_are_read_as_written():
    for seed in range(300):
        try_round_trip(seed)


def test_every_line_is_added_or_named_in_the_account(tmp_path):
    loaded, file = shipped(CLIMB), tmp_path / "a.csv"
    forms = ["{}", "# {},1,1,1", "{},1,1,1", "{} total,2,2,2", ",,,,{}", '{},1,1,1,"']
    headers = ["Name,Qty,Cost,Steps,Notes", "Card,Steps,Cost,Copies,Art"]
    for random in map(Random, range(60)):
        names = [f"thing{letter * 9}" for letter in "abcdef"]
        lines = [random.choice(forms).format(name) for name in names]
        for header, place in zip(
            headers, (random.randrange(2), random.randrange(3, 7)), strict=True
        ):
            lines.insert(place, header)
        file.write_text("\n".join([*lines, "Walk,1,1,1"]))
        account = " ".join(read_data_files(loaded.game, loaded.dataset, [file], False).told)
        assert [name for name in names if name not in account] == []
