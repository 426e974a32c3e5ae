"""Reading a designer's sheets: what they mean, and what is refused."""

import csv
import datetime
import io

import pytest

from simkit.data.changes import apply_changes
from simkit.data.sheets.notation import read_number
from simkit.schema.changes import parse_changes
from simkit.schema.errors import BadInput
from tests.data.workbooks import workbook
from tests.support import shipped

NEFERTITI = shipped("nefertiti")
CLEAN = "id,copies,with_three\ngold,3,TRUE\ndouble_senet,4,TRUE\n"
MEANT = [
    "cards.gold.copies=3",
    "cards.double_senet.copies=4",
    "cards.double_senet.with_three=true",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_any_separator_encoding_and_line_end(read, encoding, separator, end):
    text = io.StringIO()
    rows = [["id", "name", "notes"], ["gold", "Trésor, doré; vrai", "a\nb"]]
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=csv.QUOTE_ALL).writerows(rows)
    assert read(text.getvalue().encode(encoding)) == ['cards.gold.name="Trésor, doré; vrai"']


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"{CLEAN}Total:,7,\n",
        f"My cards; second draft\n\n,,\n{CLEAN}\n,,\n",
        "sep=;\nid;copies;with_three\ngold;3,0;x\ndouble_senet;4.0;yes\n",
        'With Three,Art,COPIES,Name\nx,a.png,"""3""", GOLD\u00a0WORK \nWAHR,,+4,"Double\nsenet"\n',
        "Card,Qty,with-three,notes\nGold,3,1\n# rare ones\ndouble senet,4,true,why?\n",
        "name,Count,with_three,#cost\ngold work,3,y,9\n\nname,Count,with_three,#cost\n"
        "double senet,4,✓,9",
        "id,name,copies,with_three\ngold,Gold Work,3,x\ndouble_senet,DOUBLE_SENET,4,x\n",
    ],
)
def test_untidy_files_mean_the_same_as_a_clean_one(read, text):
    assert read(text) == MEANT


@pytest.mark.parametrize("name", ["Cards.CSV", "Nefertiti - cards (2).csv", "mine.tsv"])
def test_a_table_is_found_by_its_name_or_its_columns(read, name):
    assert read({name: CLEAN}) == MEANT


def test_a_workbook_with_notes_and_merged_titles(read, capsys):
    rows = [["Draft 2"], [], [None, "Name", "Qty", "With three", "Artist"]]
    rows += [[None, "gold work", 3.0, True, datetime.date(2020, 1, 2)], [None, "Rare ones"]]
    rows += [[None, "double senet", "4", "x"], [None, None, None, False]]

    def merge(book):
        book["Cards"].merge_cells("A1:E1")
        book["Cards"].merge_cells("B5:E5")

    old, log = [["id", "copies"], ["gold", 9]], [["Name", "Count"], ["Ann", 2]]
    assert read(workbook(merge, Cards=rows, Old=old, Testers=log)) == MEANT
    told = capsys.readouterr().err
    assert "3 changed" in told and "Changed cards.gold.copies from 5 to 3" in told
    assert all(ignored in told for ignored in ("Artist", "'Old'", "'Testers'", "6 of the 8 rows"))


@pytest.mark.parametrize(
    ("cell", "number"),
    [("3,0", 3), ("'3", 3), ('="3"', 3), ("\u22122", -2), ("1 000", 1000), ("1.000,00", 1000)],
)
def test_numbers_as_people_write_them(cell, number):
    assert read_number(cell) == number
    assert read_number((0.1 + 0.2) * 10) == 3


@pytest.mark.parametrize(
    "cell", ["grey = 1, blue = 2", "{blue=2, grey=1}", "1 Grey; 2 blue", "grey, blue x2, red: 0"]
)
def test_amounts_as_people_write_them(read, cell):
    read({"characters.csv": f'id,banners,trade\nteacher,"{cell}",Valley\n'}, "ezra")
    teacher = read.dataset.data["characters"]["teacher"]
    assert {word: n for word, n in teacher["banners"].items() if n} == {"grey": 1, "blue": 2}
    assert teacher["trade"] == "valley"


def test_single_values_lists_and_traits(read):
    text = (
        'Key,Value\nSeal points,5\npurses.three,"1, 2, 3"\npurses.four.2,7\nservants,4\n'
        "traits.first_closed,Abou Simbel\nround_share_up,no\n"
    )
    assert read({"mine.csv": text}) == [
        "seal_points=5",
        "purses.three=[1, 2, 3]",
        "purses.four.2=7",
        'traits.first_closed="abou_simbel"',
        "round_share_up=false",
    ]


def test_a_new_row_can_name_one_that_a_later_sheet_adds(read):
    cards = [["name", "gift", "copies"], ["Épée 🗡", "Arms", 2], ["🐪", "gold", 1]]
    gifts = [["name", "one holder", "two holders", "more holders"], ["Arms", 9, 6, 3]]
    read(workbook(cards=cards, gifts=gifts))
    assert read.dataset.data.ids("cards")[-2:] == ["epee", "dromedary_camel"]
    assert read.dataset.data["cards"]["epee"] == {
        "name": "Épée 🗡",
        "gift": "arms",
        "counts_as": 1,
        "copies": 2,
        "with_three": True,
    }
    assert read.dataset.values["gifts.arms.one_holder"].provenance == "user"


def test_a_row_is_known_by_its_new_name(read):
    gifts = [["id", "name"], ["harp", "lyre"], ["chair", "Senet"], ["senet", "board"]]
    read(workbook(gifts=gifts, cards=[["id", "gift"], ["gold", "Lyre"]]))
    assert read.dataset.data["cards"]["gold"]["gift"] == "harp"
    with pytest.raises(BadInput, match="'Senet' could be chair or senet"):
        read(workbook(gifts=gifts, cards=[["id", "gift"], ["gold", "Senet"]]))


def test_rows_go_only_when_the_sheet_says_so(read):
    assert read("id,remove\ngold,x\nharp,\n") == ['cards.gold="remove"']
    kept = "".join(f"{card},\n" for card in NEFERTITI.dataset.data.ids("cards")[2:])
    assert read("id,copies\nharp,8\n") == []
    assert read(f"id,keep row\nnecklace,no\n{kept}") == [
        'cards.necklace="remove"',
        'cards.gold="remove"',
    ]


def test_an_inserted_row_keeps_its_place_but_sorting_changes_nothing(read):
    levites = "id,food,reward\nlevite_2,2,cinders\nextra,1,\n"
    rest = shipped("ezra").dataset.data["levites"]
    lines = [
        f'{key},{row["food"]},"{", ".join(f"{w}={n}" for w, n in row["reward"].items())}"\n'
        for key, row in list(rest.items())[1:]
    ]
    read({"levites.csv": levites + "".join(lines)}, "ezra")
    assert read.dataset.data.ids("levites")[:3] == ["levite_2", "extra", "levite_3"]
    assert read({"levites.csv": "id,food,reward\n" + "".join(reversed(lines))}, "ezra") == []


def test_a_quantity_repeats_or_removes_rows_where_a_table_has_no_copies(read):
    read({"wall_cards.csv": "id,Qty\ncard_1,3\ncard_2,0\ncard_3,1\n"}, "ezra")
    cards = read.dataset.data["wall_cards"]
    assert cards["card_1_copy_2"] == cards["card_1_copy_3"] == cards["card_1"]
    assert "card_2" not in cards and len(cards) == 12 + 2 - 1


def test_edited_and_confirmed_stand_ins_become_the_users(read, capsys):
    text = "id,one_holder,two_holders,confirm\nharp,10,6,\nchair,9,7,x\nsenet,7,5,two holders\n"
    read({"gifts.csv": text})
    users = {key for key, one in read.dataset.values.items() if one.provenance == "user"}
    assert users == {
        "gifts.harp.one_holder",
        "gifts.chair.one_holder",
        "gifts.chair.two_holders",
        "gifts.senet.two_holders",
    }
    total = len(NEFERTITI.dataset.stand_ins())
    assert f"Stand-ins left: {total - 4} of {total}" in capsys.readouterr().err


def test_later_files_win_and_a_stand_in_put_back_is_still_one(read):
    first, second = "id,one_holder\nharp,10\nchair,10\n", "id,one_holder\nharp,9\nchair,8\n"
    read({"a.csv": first, "b.csv": second})
    harp, chair = (read.dataset.values[f"gifts.{gift}.one_holder"] for gift in ("harp", "chair"))
    assert (harp.value, harp.provenance, chair.value) == (9, "stand-in", 8)


def test_toml_changes_adds_and_removes(read):
    text = 'cards.harp\u00a0= "remove"\n"gifts.*.one_holder+" = 1\n[cards.lyre]\n'
    read({"mine.toml": text + 'name = "lyre"\ngift = "harp"\ncopies = 8\n'})
    data = read.dataset.data
    assert "harp" not in data["cards"] and data["cards"]["lyre"]["counts_as"] == 1
    assert data["gifts"]["gold"]["one_holder"] == 15


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,copies\ngold,\n", "cell B2: a number is needed"),
        ("id,copies\ngold\n", "cell B2: a number is needed"),
        ("id,copies\ngold,2.5\n", "cell B2: a whole number is needed, not '2.5'"),
        ("id;copies\ngold;1,000\n", "cell B2: '1,000' could be thousands"),
        ("id,copies\ngold,3,0\n", "row 2: it has more cells than the header"),
        ("id,copies\ngold,21\n", "cell B2: cards.gold.copies must be .* 0 to 20"),
        ("id,copies\ngold,03-Jan\n", "cell B2: .* looks like a date"),
        ("id,copies\ngold,=1+2\n", "cell B2: this formula has no stored value"),
        ("id,with_three\ngold,maybe\n", "cell B2: write TRUE or FALSE"),
        ("id,gift\ngold,harpe\n", "cell B2: .* Did you mean 'harp'"),
        ("id,copies\ngold,1\nGold,2\n", "cell A3: gold is in row 2 too"),
        ("id,name\ngold,harp\nharp,harp\n", "cell A3: the name 'harp' is in row 2 too"),
        ("name,gift,copies\nOx,gold,1\nox,gold,1\n", "cell A3: the name 'ox' is in row 2"),
        ("id,copies,Qty\ngold,1,1\n", "cell C1: 'Qty' repeats the header in B1"),
        ("id,copeis\ngold,1\n", "cell B1: the header 'copeis' is nearly 'copies'"),
        ("id,gfit\ngold,harp\n", "nearly 'gift'"),
        ("id,copies (new)\ngold,1\n", "nearly 'copies'"),
        ("id,copies\ngould,1\n", "cell A2: .* Did you mean 'gold'.* give its name, gift too"),
        ("name,gift,copies\nnecklase,gold,1\n", "Did you mean 'necklace'"),
        ("id,copies\n,1\n", "cell A2: the row has values, but no id or name"),
        ("name,gift,copies,with_three\nOx,gold,1,\n", "cell D2: the cell is blank"),
        ("id,copies,confirm\ngold,5,cost\n", "cell C2"),
        ('id,copies,notes\ngold,1,"open\nharp,2,\n', "row 2: .* quote"),
        ("copies\n3\n", "needs a header row with a column called id or name"),
        ("id,keep row\ngold,x\n", "cards.csv: cards: 4 players have 5 cards"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        ("", "has none of the data of Nefertiti"),
    ],
)
def test_what_is_ambiguous_is_refused_by_cell(read, text, message):
    with pytest.raises(BadInput, match=message) as refusal:
        read(text)
    assert "cards.csv" in str(refusal.value)


def test_every_problem_of_every_file_is_listed_at_once(read):
    cards = [["id", "copies"], ["gold", "=1+2"], ["harp", datetime.date(2024, 1, 3)]]
    cards += [["chair", "#REF!"], ["mirror", 1], ["senet", 2], ["necklace"]]

    def format_cells(book):
        book["cards"]["B5"].number_format = "0%"
        book["cards"].merge_cells("B6:B7")

    files = workbook(format_cells, cards=cards, values=[["key", "value"], ["purses.four", 8.9]])
    files |= {"more.toml": "seal_point = 1\nservants = 0\n", "old.xls": b"\xd0\xcf\x11\xe0"}
    with pytest.raises(BadInput) as refusal:
        read(files | {"bad.xlsx": b"PK\x03\x04 cut short"})
    expected = [
        "The data has 10 problems",
        "data.xlsx, sheet 'cards', cell B2: this formula has no stored value",
        "cell B3: the spreadsheet has turned this into a date",
        "cell B4: this cell shows an error",
        "cell B5: this is a percentage",
        "cell B7: this cell is merged",
        "sheet 'values', cell B2: write a list in brackets",
        "more.toml: Unknown key 'seal_point'",
        "more.toml: servants must be",
        "old.xls is an old .xls workbook",
        "bad.xlsx is damaged",
    ]
    lines = str(refusal.value).splitlines()
    assert [part in line for part, line in zip(expected, lines, strict=True)] == [True] * 11


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("cards.gould={copies=3}", "Did you mean 'cards.gold'.* give its name, gift too"),
        ("cards.gould=remove", "Did you mean 'gold'"),
        ('cards.Ox={name="Ox", gift="gold", copies=1}', "small letters"),
        ("cards=[gold]", "list each id once"),
    ],
)
def test_bad_changes_to_a_tables_rows(change, message):
    with pytest.raises(BadInput, match=message):
        apply_changes(NEFERTITI.dataset, parse_changes(change))
