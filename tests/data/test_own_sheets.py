"""A sheet as a table of the game's own data, and the plan of a game for a sheet."""

import keyword

import pytest
from openpyxl import Workbook

import simkit
from simkit.data.sheets.planning import sheet_columns
from simkit.schema.errors import BadInput
from tests.data.bare import bare_game, setting
from tests.support import same_rows

CLEAN = "Name,Points,Cost,Beats,Text\nRock,4,2,Old key,Heavy. Very.\nOld key,1,,,Opens a door.\n"


def game_of(folder, text=CLEAN, file="cards.csv", entries="", charm=""):
    if text is not None:
        (folder / file).write_text(text, encoding="utf-8")
    return bare_game(folder, charms=f'[charms]\nsheet = "../../{file}"\n{entries}', charm=charm)


def workbook(path, pages):
    book = Workbook()
    book.remove(book.active)
    for name, rows in pages.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(path)


def test_a_clean_sheet_gives_the_rows_and_says_nothing(tmp_path, capsys):
    assert setting(game_of(tmp_path)).dataset.data["charms"] == {
        "rock": {"name": "Rock", "points": 4, "cost": 2, "on_offer": True, "beats": ["old_key"]},
        "old_key": {"name": "Old key", "points": 1, "cost": 1, "on_offer": True, "beats": []},
    }
    assert capsys.readouterr().err == ""


def test_show_gives_the_whole_account(tmp_path, cli):
    said = cli("show", game_of(tmp_path, f"My cards\n{CLEAN}Total,5,2\n")).err
    for part in ("2 rows", "above the header", "the totals", "'Text'", "charms.*.cost = 1"):
        assert part in said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Points,Attack\nRock,4,2\n", "the column 'Attack': no field has its name"),
        ("Name,Points\nRock,4\nPaper\n", "a name and no values: row 3 (Paper)"),
        ("Name,Points\nRock,4\nRock,4\n", "counted as one copy"),
    ],
)
def test_what_may_be_a_card_or_a_number_is_told_at_every_load(tmp_path, capsys, text, said):
    setting(game_of(tmp_path, text))
    assert said in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "entries", "message"),
    [
        ("Name,Points,Cost\nRock,,1\nB,x,1\n", "", r"(?s)2 problems.*cell B2: .*blank.*cell B3"),
        ("Name,Points,Cots\nRock,1,1\n", "", "cell C1: the header 'Cots' is nearly 'cost'"),
        ("Name,Cost\nRock,1\n", "", "charms needs the columns points"),
        ("Name,Points,Points\nRock,1,2\n", "", "cell C1: 'Points' repeats a header"),
        ("Name,Points\nRock,1\nRock,2\n", "", "the name 'Rock' is in row 2 too"),
        ("Name,Points,Beats\nRock,1,Rok\n", "", "cell C2: .*Did you mean 'rock'"),
        ("Name,Points\nRock,1\nPoints,Name\n", "", "row 3: this is a second header"),
        ("Name,Points\n", "", "has no rows"),
        ("Name,Points\nRock,9\n", "columns.points.range = [0, 5]", "cell B2: .* from 0 to 5"),
        (CLEAN, "page = 'card'", "Unknown page 'card'. Did you mean 'cards'"),
        (CLEAN, "pgae = 'cards'", "Did you mean 'page'"),
        (None, "", "rules.toml: Cannot read .*cards.csv"),
    ],
)
def test_a_faulty_sheet_is_refused_by_cell(tmp_path, text, entries, message):
    with pytest.raises(BadInput, match=message):
        setting(game_of(tmp_path, text, entries=entries))


def test_the_page_is_the_one_that_is_asked_for_or_that_fits(tmp_path, capsys):
    head, notes = ["Name", "Points"], [["To do"], ["Art"], ["Print"], ["Play"]]
    pages = {"Notes": notes, "New": [head, ["Rock", 1], ["B", 1]], "Old": [head, ["Rock", 2]]}
    workbook(tmp_path / "cards.xlsx", pages)
    assert (
        setting(game_of(tmp_path, None, "cards.xlsx", "page = 'old'")).rules.charms[0].points == 2
    )
    assert capsys.readouterr().err == ""
    assert setting(game_of(tmp_path, None, "cards.xlsx")).rules.charms[0].points == 1
    said = capsys.readouterr().err
    assert "Ignored the sheet 'Old'" in said and "Notes" not in said


def test_an_edit_changes_the_next_run_and_no_stored_one(tmp_path, run):
    game, options = game_of(tmp_path), {"no_compile": True, "bots": "random"}
    whole, half = run(game, games=8, **options), run(game, games=4, **options)
    (tmp_path / "cards.csv").write_text("Name,Points\nRock,40\nPaper,30\n")
    assert not same_rows(whole, run(game, games=8, **options))
    assert same_rows(whole, simkit.resume(half.path, games=8, no_compile=True, no_report=True))


def planned(folder, text, file="cards.csv"):
    """The plan, and the rows that a game with such a record loads."""
    if text is not None:
        (folder / file).write_text(text, encoding="utf-8")
    plan, words, fields = sheet_columns(folder / file), [], []
    for number, column in enumerate(one for one in plan.columns if one.is_field):
        assert column.identifier.isidentifier() and not keyword.iskeyword(column.identifier)
        kind, blank = {"numbers": ("Int32", 0), "flags": ("Flag", False)}.get(
            column.holds, (f"Int8, Words{number}", "blank")
        )
        members = (f"    {word} = auto()" for word in (*column.words, "BLANK"))
        words += [f"class Words{number}(Words):", *members]
        default = f"Default({blank!r})" if column.has_blanks else "None"
        fields.append(f"    {column.identifier}: Annotated[{kind}, {default}]")
    charm = "\n".join([*words, "class Charm(Record):", *fields, "    pass"])
    game = game_of(folder, None, file, charm=charm)
    data = game / "data" / "rules.toml"
    data.write_text(data.read_text("utf-8").replace("rock = 4", ""), "utf-8")
    rows = setting(game).dataset.data["charms"]
    assert len(rows) == plan.rows
    return plan, rows


def test_a_plan_says_what_each_column_holds(tmp_path):
    plan, rows = planned(
        tmp_path,
        "My game, version 3\n"
        "ID,Card name,Qty,Cost (gold),Class,Rare?,Weight,Text,+Cards,Cost (gold) count,Art\n"
        '1,Fire ball,3,2,Attack/Magic,x,0.5,"Deal 2, then draw.",1,1,\n'
        "2,Wall,2,-,2-handed,,1,Blocks one attack.,,2,\n"
        "Spells\n"
        "3,Imp,1,5,attack/magic,yes,1.25,,-1,X,\n"
        ",Total,6\n",
    )
    assert (plan.table, plan.rows) == ("cards", 3)
    assert [(one.identifier, one.holds, one.has_blanks) for one in plan.columns] == [
        ("id_", "id", False),
        ("name", "name", False),
        ("copies", "numbers", False),
        ("cost_gold", "numbers", False),
        ("class_", "words", False),
        ("rare", "flags", True),
        ("weight", "fractions", False),
        ("text", "text", True),
        ("plus_cards", "numbers", True),
        ("cost_gold_count_", "text", False),
        ("art", "nothing", True),
    ]
    assert plan.columns[4].words == {"ATTACK_MAGIC": "Attack/Magic", "N_2_HANDED": "2-handed"}
    assert rows["wall"] == {
        **{"name": "Wall", "copies": 2, "cost_gold": 0},
        **{"class_": "n_2_handed", "rare": False, "plus_cards": 0},
    }
    for part in ("'Weight': it holds fractions", "in cell J6", "the totals", "'Qty' as copies"):
        assert part in "\n".join(plan.account)


@pytest.mark.parametrize(
    ("text", "ids", "cells"),
    [
        ("Карта;Цена;Вес\nВерёвка;2;0,5\nМеч;3;1,5\n", ["верёвка", "меч"], {"цена": 2}),
        ("名前\t費用\t種類\n剣\t2\t武器\n盾\t3\t武器\n", ["剣", "盾"], {"費用": 2, "種類": "武器"}),
        (
            "Suit,Rank\n♥,1\n♥,2\n♠,3\n",
            ["charm_1", "charm_2", "charm_3"],
            {"suit": "black_heart_suit", "rank": 1},
        ),
        ("Name,Cost,Cost,2,INT\nA,1,2,3,4\n", ["a"], {"cost": 1, "cost_2": 2, "n_2": 3, "int_": 4}),
        ("Name,Remove,Country,Count\nA,yes,Far. Away.,1.5\n", ["a"], {"remove": True}),
        ("id,Cost,#Old\nw1,1,2\nw2,1,2\n", ["w1", "w2"], {"cost": 1}),
        ("Name,Cost\nA,1\nA,1\nB,2\n", ["a", "a_copy_2", "b"], {"cost": 1}),
        ("Name,Cost,Steps\nA,1,\nB,,2\nC\n", ["a", "b", "c"], {"cost": 1, "steps": 0}),
        ("Cost,Name\nSpells\n1,A\n2,B\n", ["a", "b"], {"cost": 1}),
        ("Name,Kind\nA,red.\nB,Red\n", ["a", "b"], {"kind": "red"}),
        ("Name\nAce of spades\nJoker\n", ["ace_of_spades", "joker"], {}),
    ],
)
def test_whatever_is_planned_loads(tmp_path, text, ids, cells):
    _, rows = planned(tmp_path, text)
    assert list(rows) == ids
    assert {key: cell for key, cell in rows[ids[0]].items() if key != "name"} == cells


def test_a_plan_finds_the_table_in_a_workbook(tmp_path):
    monsters = [["Monster", "Flies"], ["Bat", True], ["Rat", False]]
    workbook(tmp_path / "a.xlsx", {"Notes": [["One"], ["Two"], ["3"], ["4"]], "Monsters": monsters})
    plan, rows = planned(tmp_path, None, "a.xlsx")
    assert (plan.table, plan.page, rows["bat"]["flies"]) == ("monsters", "Monsters", True)
    assert "Ignored the sheet 'Notes'" in "\n".join(plan.account)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no filled sheet"),
        ("1,2\n3,4\n", "needs a row of headings"),
        ("Name,A\n,1\nB,1", "no id or name"),
    ],
)
def test_a_sheet_that_could_not_load_is_not_planned(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        planned(tmp_path, text)


@pytest.mark.parametrize(
    ("cells", "holds"),
    [(("$2", "$3"), "text"), (("2 VP", "3 VP"), "text"), (("1-handed", "2-handed"), "words")],
)
def test_numbers_with_a_unit_are_not_taken_for_words(tmp_path, cells, holds):
    sheet = tmp_path / "cards.csv"
    sheet.write_text("Name,Points,Cost\nAnt,1,{}\nBee,2,{}\n".format(*cells), encoding="utf-8")
    plan = sheet_columns(sheet)
    assert plan.columns[2].holds == holds
    assert ("belongs in the heading" in "".join(plan.account)) == (holds == "text")
