"""Which rows, sheets and files count, and that the account says so."""

import shutil

import pytest

import simkit
from simkit.bots.restrict import Selectable
from simkit.schema.errors import BadInput
from tests.data.workbooks import workbook
from tests.support import KERNEL_STARTER, same_rows, shipped

CLIMB = KERNEL_STARTER
SHIPPED = {"forage": (8, -4, 1), "walk": (12, 1, 3), "scramble": (12, 4, 5)}
SHIPPED |= {"ice_wall": (10, 8, 8), "cable_car": (6, 3, 9)}
HEADER = ["Name", "Qty", "Cost", "Steps"]
DECK = "Name,Qty,Cost,Steps\nRope,3,2,4\nAxe,2,4,6\n"
ADDED = {"rope": (3, 2, 4), "axe": (2, 4, 6)}
WALK = {"walk": (12, 2, 3)}
BOTH = WALK | {"scramble": (12, 5, 5)}


@pytest.fixture
def climb(read, capsys):
    """The copies, cost and steps of each card that is new or changed, and the account."""

    def differences(files, blank=None):
        read(files if isinstance(files, dict) else {"mine.csv": files}, str(CLIMB), blank)
        rows = read.dataset.data["cards"].items()
        cards = {key: (row["copies"], row["cost"], row["steps"]) for key, row in rows}
        assert cards.keys() >= SHIPPED.keys()
        own = {key: card for key, card in cards.items() if card != SHIPPED.get(key)}
        return own, capsys.readouterr().err

    return differences


@pytest.mark.parametrize(
    ("text", "cards", "told"),
    [
        ('Name\tCost\tNotes\nWalk\t2\t"\nScramble\t5\t"\n', BOTH, "2 rows"),
        ('Name,Cost,Notes\nWalk,2,"\nScramble,5,"\n', BOTH, "2 rows"),
        ('Name\tA\tB\tCost\nWalk\t"\t"\t2\n', WALK, "'A', 'B'"),
        ('Name\tCost\tNotes\nWalk\t2\t"Go\nScramble\t5\t6"\n', BOTH, "2 rows"),
        ('Name\tCost\tText\nWalk\t2\t"One, two." - a guide\n', WALK, "'Text'"),
        ('Name,Text,Cost\nWalk,"One, two." - a guide,2\n', WALK, "'Text'"),
        ('Name\tText\tCost\nWalk\t"One\nand ""two"""\t2\n', WALK, "1 row"),
        ('Name,Cost,Notes\nWalk,2,"Go\nScramble,5,6"\n', WALK, "opens on line 2"),
        ("Name,Cost\nWalk,2\n\nName,Cost,Steps\nScramble,5,5\n", BOTH, "from row 4 for cards"),
        ("Name,Steps,Cost\nWalk,3,2\nCost,Name\n5,Scramble\n", BOTH, "from row 3 for cards"),
        ("Name,Cost\nWalk,2\nName,Steps\nWalk,7\n", {"walk": (12, 2, 7)}, "2 changed"),
        (f"key,value\nrounds,9\n\n{DECK}", ADDED, "Changed rounds from 8 to 9"),
        (f"key,value\nauthor,Ann\n\n{DECK}", ADDED, "none of the game's keys"),
        (f"Draft 2\n{DECK}", ADDED, "above the header: row 1 (Draft 2)"),
        ("ID,Name,Cost\n1,Walk,2\n2,Scramble,5\n", BOTH, "1 (Walk), 2 (Scramble)"),
        ("ID,Name,Cost\nwalk,Walk,2\nS-1,Scramble,5\n", BOTH, "name: S-1 (Scramble)."),
        (
            "ID,Name,Qty,Cost,Steps\n1,Walk,12,2,3\n2,Axe,2,4,6\n",
            WALK | {"axe": (2, 4, 6)},
            "2 (Axe)",
        ),
        ("ID,Name,Qty,Cost,Steps\n7,Axe,2,4,6\n", {"card_7": (2, 4, 6)}, "'7' is card_7"),
        ("No.,Name,Qty,Cost,Steps\n# 1,Rope,3,2,4\n# b,Axe,2,4,6\n", ADDED, "'No.'"),
        (f"{DECK}# Walk,1,1,1\n", ADDED, "starts with #: row 4 (# Walk)"),
        (f"{DECK}Rare ones\n", ADDED, "no values: row 4 (Rare ones)"),
        ("Name,Cost,,Art\nWalk,2,why?\n,,,later\n", WALK, "no header: C"),
        ("Name,Cost,Art\nWalk,2\n,,later\n", WALK, "notes: row 3 (later)"),
        (f"{DECK}Total Eclipse,1,6,9\n", ADDED | {"total_eclipse": (1, 6, 9)}, "may be totals"),
        (f"{DECK}Count,1,6,9\n", ADDED | {"count": (1, 6, 9)}, "3 added"),
        (f"{DECK}Somme,2,2,4\n", ADDED | {"somme": (2, 2, 4)}, "3 added"),
        (f"{DECK}Total 21,1,6,9\n", ADDED | {"total_21": (1, 6, 9)}, "3 added"),
        (f"{DECK}Kit,5,6,10\n", ADDED | {"kit": (5, 6, 10)}, "may be totals"),
        ("Name,Card Nickname,Cost,Costs\nWalk,stroll,2,9\n", WALK, "'Card Nickname', 'Costs'"),
        (
            "Name,Cost,Steps\nRope,2,4\nAxe,4,6\nrope,2,4\n",
            {"rope": (2, 2, 4), "axe": (1, 4, 6)},
            "one copy",
        ),
        ("ID,Name,Cost,Steps\n1,Rope,2,4\n2,Rope,2,4\n", {"rope": (2, 2, 4)}, "one copy"),
        ("Name,Qty,Cost,Steps,remove\nRope,3,2,4,x\n", {}, "marked to go: Rope"),
        ("Name,Qty,Cost,Steps\nWalk+,1,1,1\n", {"walk_2": (1, 1, 1)}, "'Walk+' is walk_2"),
    ],
)
def test_each_line_is_taken_or_named(climb, text, cards, told):
    found, account = climb(text)
    assert found == cards
    assert told in account


@pytest.mark.parametrize(
    "line",
    [
        *("Total cards,5,6,10", "GRAND TOTAL:,5,,", "Summe,5,22,", "Итого,5,6,10", "合計,5,6,10"),
        *("Gear subtotal,5,6,10", "Average,2.5,3,5", "All cards,5,6,10", ",5,6,10"),
        *("Number of cards,5,,", "Total (2 types),5,14,24"),
    ],
)
def test_totals_in_any_words_and_any_place(climb, line):
    found, account = climb(f"{DECK}{line}\nWalk,12,2,3\n")
    assert found == ADDED | WALK
    assert "the totals: row 4" in account


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ("Name,Cost\nWalk,2\nWalk,2\n", "walk is in row 2 too"),
        ("Name,Cost,Steps\nWalk,2,4\nWalk,3,4\n", "walk is in row 2 too"),
        ("Name,Cost\nWalk,2\nName,Cost,Steps\nWalk,3,4\n", "walk is in row 2 too"),
        (f'{DECK}",1,1,1\n', "ditto mark"),
        ("Name,Cost\nWalk,\n", "--blank 0"),
        ("key,value\n" + ",1\n" * 5000, "1,001 problems.\n.*the rest of it was not read"),
        ("Имя;Цена\n".encode("cp1251"), "save it as UTF-8"),
        ("Thing,Cost\nWalk,2\n", "row 1 has columns of cards, but none called id or name"),
        (workbook(Deck=[HEADER[:3], ["Rope", 1, 1]], Notes=[["Hm"]]), "'Deck'.* need: steps"),
        (workbook(A=[HEADER, ["Walk", 1, 1, 1]], B=[HEADER, ["Walk", 2, 1, 1]]), "the sheet 'A'"),
        (
            DECK + "".join(f"Ledge {number},1,1,1\n" for number in range(18)),
            r'25 rows.*Rows\("cards", 24\), in .*__init__.py, line \d',
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(climb, files, message):
    with pytest.raises(BadInput, match=message):
        climb(files)


def test_a_deck_over_several_sheets_is_one_table(climb):
    easy, hard = [HEADER, ["Walk", 12, 2, 3]], [HEADER, ["Rope", 3, 2, 4], ["Axe", 2, 4, 6]]
    found, account = climb(workbook(Easy=easy, Ideas=hard, Testers=[["Name", "Age"], ["Ann", 9]]))
    assert found == WALK | ADDED
    assert "Took the sheet 'Easy' for cards: 1 row, with 'Qty' as copies." in account
    assert "Took the sheet 'Ideas' for cards: 2 rows" in account
    assert "Ignored the sheet 'Testers'" in account


def test_a_folder_accounts_for_each_of_its_files(climb):
    book = workbook(cards=[HEADER, ["Walk", 12, 2, 3]])["data.xlsx"]
    files = {"values.csv": "key,value\nrounds,9\n", "mine.xlsx": book, "old.xls": "", "art.png": ""}
    files |= dict.fromkeys(("._values.csv", "~$mine.xlsx", ".DS_Store"), b"\0\5\xff")
    folder = {f"all/{name}": content for name, content in files.items()}
    found, account = climb(folder)
    assert found == WALK and "Changed rounds from 8 to 9" in account
    assert "Took the sheet 'cards' of mine.xlsx" in account and "Ignored old.xls" in account
    assert "the rest of the folder: art.png." in account
    found, account = climb(folder | {"all/cards.csv": "name,copies,cost,steps\nwalk,12,2,3\n"})
    assert found == WALK and "mine.xlsx, which says the same as cards.csv" in account
    with pytest.raises(BadInput, match=r"mine.xlsx.*walk is in row 2 of cards.csv too"):
        climb(folder | {"all/cards.csv": "name,cost\nwalk,1\n"})


def test_ids_come_from_names_in_any_script_and_items_go_by_either(climb, read):
    names = {"Верёвка": "верёвка", "Ледяной ТОПОР": "ледяной_топор", "रस्सी": "रस्सी"}
    names |= {"밧줄": "밧줄", "ロープ 2": "ロープ_2", "Épée™": "epee", "Rest": "rest"}
    found, _ = climb("Name,Qty,Cost,Steps\n" + "".join(f"{name},1,1,1\n" for name in names))
    assert list(found) == list(names.values())
    items = Selectable(shipped(str(CLIMB)).game, read.dataset.data)
    for name, key in (names | {"Ice Wall": "ice_wall"}).items():
        assert items.item(name) == items.item(key) == items.item(f"cards.{name}") == f"cards.{key}"
    assert (items.resolve("Rest"), items.resolve("Верёвка")) == ("rest", "cards.верёвка")


def test_blank_0_reads_blank_numbers_and_names_them(climb):
    found, account = climb("Name,Qty,Cost,Steps\nRope,3,,4\nWalk,2,-3,\n", blank=0)
    assert found == {"rope": (3, 0, 4), "walk": (2, -3, 0)}
    assert "Read blank cells as 0 in mine.csv: C2, D3." in account
    with pytest.raises(BadInput, match="--blank takes only 0"):
        climb(DECK, blank=1)


@pytest.mark.parametrize(
    "command",
    [
        "show nefertiti",
        "export nefertiti out",
        "compare nefertiti --bots random --dry-run",
        "cards nefertiti --bots random --dry-run --items Gold-work",
        "study study.toml --dry-run",
        "check nefertiti/baseline --dry-run",
    ],
)
def test_every_command_takes_blank_0_and_gives_the_account(cli, tmp_path, command):
    (tmp_path / "study.toml").write_text('game = "nefertiti"\nbots = "random"')
    (tmp_path / "mine.csv").write_text("key,value\nseal_points,\n")
    done = cli(*command.split(), "--data", "mine.csv", "--blank", 0)
    assert done.code == 0 and "Read blank cells as 0 in mine.csv: B2." in done.err


def test_a_run_from_a_study_file_outlives_its_sheet(run, tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "values.csv").write_text("key,value\nseal_points,\n")
    asked = 'game = "nefertiti"\nbots = "random"\ndata = "values.csv"\nblank = 0'
    (folder / "study.toml").write_text(asked)
    simkit.study(folder / "study.toml", games=8, out=tmp_path / "run", no_report=True)
    shutil.rmtree(folder)
    resumed = simkit.resume(tmp_path / "run", games=16, no_report=True)
    assert same_rows(resumed, run("nefertiti", bots="random", set="seal_points=0", games=16))
