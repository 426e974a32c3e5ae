"""Workbooks as programs really write them, and those that are past a limit."""

import io
import zipfile

import pytest
from openpyxl.styles import Font

from simkit.data.sheets import grid
from simkit.schema.errors import BadInput
from tests.data.workbooks import ods, ods_row, ods_table, repacked, workbook, zipped

GOAL = workbook(values=[["key", "value"], ["goal", 42]])
SHEET = "xl/worksheets/sheet2.xml"


def edited(old, new, part=SHEET):
    def edit(name, text):
        assert name != part or old in text
        return name, text.replace(old, new) if name == part else text

    return repacked(GOAL, edit)


def strict(name, text):
    for old, new in (
        ("spreadsheetml/2006", "spreadsheetml"),
        ("officeDocument/2006", "officeDocument"),
    ):
        text = text.replace(f"schemas.openxmlformats.org/{old}", f"purl.oclc.org/ooxml/{new}")
    return name, text


@pytest.mark.parametrize(
    "files",
    [
        repacked(GOAL, strict),
        repacked(GOAL, lambda name, text: (name.title(), text)),
        repacked(GOAL, lambda name, text: (name.replace("/", "\\"), text)),
        edited("<fill><patternFill /></fill>", "<fill/>", "xl/styles.xml"),
        edited('ref="A1:B2"', 'ref="A1:XFD1048576"'),
        edited('<row r="2">', '<row r="1048576">'),
        edited('<c r="B2"', "<c"),
        edited("<v>42</v>", "<f>6*7</f><v>4.2E1</v>"),
    ],
    ids=["strict", "case", "slashes", "fill", "dimension", "far", "unplaced", "formula"],
)
def test_oddities_that_excel_opens(read, files):
    assert read(files, "pig") == ["goal=42"]


@pytest.mark.parametrize(
    ("name", "parts", "message"),
    [
        ("a.numbers", {"Index/Document.iwa": ""}, "Numbers. Export it as .xlsx"),
        ("a.xlsx", {"Index/Document.iwa": ""}, "Numbers. Export it as .xlsx"),
        ("a.ods", {"META-INF/manifest.xml": "<a><encryption-data/></a>"}, "has a password"),
        ("a.ods", {"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}, "XML entities"),
    ],
)
def test_what_cannot_be_opened_is_called_what_it_is(read, name, parts, message):
    with pytest.raises(BadInput, match=message):
        read({name: zipped(parts)})


def test_what_an_xlsx_hides_is_named(read, capsys):
    def hide(book):
        book["cards"].sheet_state = "hidden"
        book["Deck"].row_dimensions[3].hidden = book["Deck"].column_dimensions["B"].hidden = True
        book["Deck"]["A2"].font = Font(strike=True)

    deck = [["id", "copies"], ["gold", 3], ["harp", 4]]
    files = workbook(hide, cards=[["id", "copies"], ["gold", 9]], Deck=deck)
    assert read(files) == ["cards.gold.copies=3", "cards.harp.copies=4"]
    told = capsys.readouterr().err
    assert "Ignored the hidden sheet 'cards', since the sheet 'Deck' holds cards" in told
    assert "hidden or filtered out were read like the others: row 3 (harp)." in told
    assert "struck through were read like the others: row 2 (gold)." in told
    assert "hidden columns were read like the others: copies." in told


def test_what_an_ods_hides_is_named(read, capsys):
    style = '<style:style style:name="off"><style:table-properties table:display="false"/>'
    columns = '<table:table-column/><table:table-column table:visibility="collapse"/>'
    rows = ods_row("id", "copies"), ods_row("harp", "4", marks='table:visibility="filter"')
    table = ods_table("cards", columns, *rows, marks='table:style-name="off"')
    assert read(ods(table, styles=f"{style}</style:style>")) == ["cards.harp.copies=4"]
    told = capsys.readouterr().err
    assert "Took the hidden sheet 'cards' for cards" in told
    assert "others: row 2 (harp)." in told and "others: copies." in told


def test_ods_cells_without_a_value_to_trust(read):
    rows = ods_row("key", "value") + ods_row('table:number-columns-repeated="1024"', times=10**6)
    rows += ods_row("goal", 'table:formula="of:=1+2"')
    rows += ods_row("die<text:s/>sides", 'office:value-type="date"')
    with pytest.raises(BadInput, match=r"(?s)B1000002: this formula.*B1000003: .* a date"):
        read(ods(ods_table("values", rows)), "pig")


def packed(block, times):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(SHEET, "w") as part,
    ):
        for _ in range(times):
            part.write(block)
    return {"data.xlsx": file.getvalue()}


def in_ods(*rows):
    return ods(ods_table("values", *rows))


WIDE = f'table:number-columns-repeated="{10**30}"'


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: bytes(grid.MAX_FILE_BYTES + 1), "20,000,000 bytes"),
        (lambda: "goal,1\n" * 100_001, "100,000 rows"),
        (lambda: "a," * 2_000_001, "2,000,000 cells"),
        (lambda: "id,copies\ngold," + "1" * 40_000, "32,767 letters"),
        (lambda: "key,value\na,b\nname,value\nc,d\n" * 251, "500 sheets and header rows"),
        (lambda: {"a.toml": "".join(f"cards.c{n} = {{}}\n" for n in range(2001))}, "2,000 rows"),
        (lambda: "id,copies\n" + "gold,1\n" * 2001, "2,000 rows"),
        (lambda: packed(bytes(10**6), 201), "200,000,000 bytes"),
        (lambda: packed(b"<row></row>" * 1001, 100), "100,000 rows"),
        (lambda: packed(b"<a/>" * 10**6, 9), "8,000,000 XML elements"),
        (lambda: edited("42", "<v>" * 300 + "</v>" * 300), "200 levels"),
        (lambda: edited("<v>42", "<v>" + "4" * 3_000_000), "2,000,000 bytes in one cell"),
        (lambda: edited('<row r="2">', f'<row r="{10**12}">'), "16,777,216 rows"),
        (lambda: in_ods(ods_row("goal", times=10**9)), "100,000 rows"),
        (lambda: in_ods(ods_row(f'office:value="1" {WIDE}')), "2,000,000 cells"),
        (lambda: in_ods(ods_row(WIDE, "goal")), "16,384 columns"),
    ],
)
def test_a_file_past_a_limit_is_refused(read, make, limit):
    with pytest.raises(BadInput, match=f"limit of {limit}"):
        read(files if isinstance(files := make(), dict) else {"mine.csv": files})
