"""Files that people write: their encodings, their backslashes and their limits."""

import json
import shutil
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.bots.catalog import bot_catalog
from simkit.registry.games import load_game
from simkit.schema.changes import parse_changes
from simkit.schema.documents import decode
from simkit.schema.errors import BadInput
from simkit.schema.syntax import parse_json, parse_toml
from simkit.store.reader import read_stored
from simkit.studies.files import read_study
from tests.support import LUCKY_ROLL, shipped

ROPE = "Верёвка"
WESTERN = ["À", "ÉTÉ", "Épée", "ÄÖÜäöüß", "Pääjäämeri", "°±§¶©®™", "“Œuf” €5", "coding: utf-16 é"]
NAMES = {"cp1252": "Windows-1252", "utf-16": "UTF-16", "utf-16-le": "UTF-16", "utf-16-be": "UTF-16"}


def decoded(content):
    notes = []
    return decode(content, "mine", notes.append), notes


def bot(path):
    pig = load_game("pig")
    return bot_catalog(pig, pig.dataset).define(str(path))


@pytest.mark.parametrize("encoding", NAMES)
@pytest.mark.parametrize("form", ['about = "{}"\n', "id,name\nwalk,{}\n"])
def test_short_western_text_is_read_and_its_encoding_named(encoding, form):
    for text in map(form.format, WESTERN):
        found, (note,) = decoded(text.encode(encoding))
        assert found == text
        assert NAMES[encoding] in note and "save it as UTF-8" in note


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    for sample in (text, f"Name,Qty\n{ROPE}{text},3\n"):
        assert decoded(sample.encode()) == decoded(sample.encode("utf-8-sig")) == (sample, [])


@pytest.mark.parametrize("content", ["縄、".encode("cp932"), "a,b".encode("utf-32"), b"a,\0b"])
def test_other_encodings_that_cannot_be_read_get_the_cure(content):
    with pytest.raises(BadInput, match="save it as UTF-8"):
        decoded(content)


def test_study_and_bot_files_get_a_note_and_a_runs_own_must_be_utf_8(tmp_path, capsys):
    file = tmp_path / "mine.toml"
    file.write_bytes('game = "pig"\nabout = "Été"\n'.encode("cp1252"))
    assert read_study(file)[1][0].options.about == "Été"
    assert "Windows-1252" in capsys.readouterr().err
    file.write_bytes('based_on = "hold"\nabout = "Été"\n'.encode("utf-16"))
    assert bot(file).about == "Été"
    assert "UTF-16" in capsys.readouterr().err
    with pytest.raises(BadInput, match="no longer UTF-8"):
        read_stored(file, None)


@pytest.mark.parametrize(
    "line",
    [
        r'data = "sheets\new.csv"',
        r'data = ["a.csv", "C:\Users\me.csv"]',
        r'bots = "bots\trained.json"',
        r'out = "runs\first"',
        r'base_data = "sheets\"',
    ],
)
def test_a_backslash_in_a_study_is_named_with_the_cure(tmp_path, line):
    (tmp_path / "study.toml").write_text(f'game = "pig"\nkind = "compare"\n{line}\n')
    with pytest.raises(BadInput, match=r"backslash.*forward slashes"):
        read_study(tmp_path / "study.toml")


@pytest.mark.parametrize(("line", "cure"), [("```toml", "backticks"), ("a = “b”", "straight")])
def test_toml_that_was_pasted_is_quoted_with_its_cure(line, cure):
    with pytest.raises(BadInput, match=f"The line is: {line}\n.*{cure}"):
        parse_toml(f"x = 1\n{line}\ny = 2", "mine")


def test_a_backslash_in_a_bot_is_named_and_one_in_prose_is_kept(tmp_path):
    (tmp_path / "bot.toml").write_text(r'based_on = "bots\fast.toml"')
    with pytest.raises(BadInput, match=r'backslash, in "bots\\fast.toml"'):
        bot(tmp_path / "bot.toml")
    (tmp_path / "bot.toml").write_text('based_on = "hold"\nabout = "One\\nTwo"')
    assert bot(tmp_path / "bot.toml").about == "One\nTwo"


@pytest.mark.parametrize(
    ("value", "limit"),
    [
        ("{" + "a." * 15_000 + "a = 1}", "limit of 32"),
        ("{" + '"a" . ' * 15_000 + "a = 1}", "limit of 32"),
        ("{a = " * 40 + "1" + "}" * 40, "limit of 32"),
        ("[" * 100_000, "limit of 32"),
        ("9" * 5000, "limit of 100 digits"),
        ("[" + "1," * 200_000 + "]", "limit of 200,000"),
        ("[0x" + "f" * 5000 + "]", "limit of 100 digits"),
    ],
    ids=lambda value: value[:8],
)
def test_toml_past_a_limit_is_refused(value, limit):
    with pytest.raises(BadInput, match=limit):
        parse_toml(f"x = {value}", "mine")
    with pytest.raises(BadInput, match=limit):
        parse_changes(f"x={value}")


@pytest.mark.parametrize(
    "text", ["[" * 100_000, "[" * 40 + "]" * 40, "9" * 5000, f"[{10**100}]"], ids=len
)
def test_json_past_a_limit_is_refused(text):
    with pytest.raises(BadInput, match="limit of"):
        parse_json(text, "mine")


def test_what_is_within_the_limits_is_read():
    dots = "a." * 50
    text = f'# {dots}\na = "\\"{dots}"\nb = """"\n{dots}""""\nc = \'\'\'\n{dots}\'\'\'\n'
    text += f"d = {[0.5] * 50}\n{'e.' * 31}e = {10**100 - 1}"
    assert parse_toml(text, "mine") == tomllib.loads(text)
    assert parse_json(nested := "[" * 32 + "1" + "]" * 32, "mine") == json.loads(nested)
    with pytest.raises(BadInput, match="limit of 32"):
        parse_changes("a." * 15_000 + "a=1")


def test_what_the_system_leaves_in_a_games_folder_is_not_data(tmp_path):
    game = shutil.copytree(LUCKY_ROLL, tmp_path / "lucky_roll")
    for name in ("._rules.toml", "~$rules.toml", ".DS_Store", "../.___init__.py"):
        (game / "data" / name).write_bytes(b"\0\5\x16\7\xff")
    assert load_game(game).dataset == shipped(str(LUCKY_ROLL)).dataset
