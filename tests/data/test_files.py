import pytest

from simkit.data.rules import build_setting
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from tests.support import HIGH_CARD, edited_copy


def load(folder):
    loaded = load_game(folder)
    return build_setting(loaded.game, loaded.dataset, 2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "reads formats up to 1"),
        ("value = 0\n", "value = \n", r"rules\.toml is not valid TOML.*line 5"),
        ("range = [0, 99]", "range = [0, 999]", "crash_on.*overflows"),
        ("range = [0, 99]", "rang = [0, 99]", "Did you mean 'range'"),
        ('99]\nprovenance = "stated"', '99]\nprovenance = "published"', "address of its source"),
        ('99]\nprovenance = "stated"', '99]\nprovenance = "guess"', "crash_on: provenance"),
        ("[crash_on]", "[crash_in]", "rules.toml: Unknown key 'crash_in'. Did you mean 'crash_on'"),
        ('{ name = "Ants" }', '{ name = "Ants", bonsu = 1 }', "ants.*Did you mean 'bonus'"),
        ("rows.ants", 'rows.eels = { name = "Eels" }\nrows.ants', "factions has 5 rows"),
        ("rows.ants", "rows.Ants", "small letters"),
        ('value = "dealt"', 'value = ["ants", "ants"]', "two seats the same"),
        ('value = "dealt"', 'value = ["ants"]', "each of 2 seats"),
    ],
)
def test_a_faulty_data_file_is_refused_by_place(tmp_path, old, new, message):
    with pytest.raises(BadInput, match=message):
        load(edited_copy(tmp_path, HIGH_CARD, "data/rules.toml", old, new))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_editors_save_them(tmp_path, encoding):
    game = edited_copy(tmp_path, HIGH_CARD, "data/rules.toml", '"Ants"', '"Fourmis géantes"')
    file = game / "data" / "rules.toml"
    file.write_bytes(file.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert load(game).dataset.data.name("factions", 0) == "Fourmis géantes"
