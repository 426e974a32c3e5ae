import pytest

from simkit.schema.errors import BadInput
from tests.data.bare import bare_game, setting

KEY = '{ "." = {}, f = { terrain = "forest" } }'


def spaces(folder, layout, key=KEY):
    game = bare_game(folder, more=f'[spaces]\nkey = {key}\nlayout = """\n{layout}\n"""')
    rows = setting(game).dataset.data["spaces"]
    return [(row, cells["x"], cells["y"], cells["terrain"][0]) for row, cells in rows.items()]


def test_a_square_grid_counts_in_ones_across_its_gaps(tmp_path):
    assert spaces(tmp_path, "   .  f  .\n   f     .") == [
        *[("a1", 0, 0, "p"), ("a2", 1, 0, "f"), ("a3", 2, 0, "p")],
        *[("b1", 0, 1, "f"), ("b2", 2, 1, "p")],
    ]


def test_a_hex_board_has_doubled_coordinates(tmp_path):
    assert [one[:3] for one in spaces(tmp_path, " . .\n. f .\n . .")] == [
        *[("a1", 1, 0), ("a2", 3, 0)],
        *[("b1", 0, 1), ("b2", 2, 1), ("b3", 4, 1)],
        *[("c1", 1, 2), ("c2", 3, 2)],
    ]


def test_an_empty_line_counts_and_letters_go_on_after_z(tmp_path):
    assert spaces(tmp_path, "\n\t." + "\n" * 26 + "\tf") == [("a1", 0, 0, "p"), ("aa1", 0, 26, "f")]


@pytest.mark.parametrize(
    ("layout", "key", "message"),
    [
        (". .\n. w", KEY, r"rules.toml: spaces.layout, line 2 \(\. w\): the key lacks .*'w'"),
        ("..f", KEY, "line 1 .* Put a space between symbols"),
        (".\tf", KEY, "a tab has no fixed width"),
        ("", KEY, "1 to 2,000 symbols"),
        (".", "{ ff = {} }", "a symbol is one character"),
        (".", '{ "." = { x = 1 } }', "cannot give x or y"),
        (".", '{ "." = { terain = "plain" } }', "spaces.key.*Did you mean 'terrain'"),
        (".", '{ "." = "plain" }', "must be written like { terrain = ... }"),
    ],
)
def test_a_faulty_picture_is_refused(tmp_path, layout, key, message):
    with pytest.raises(BadInput, match=message):
        spaces(tmp_path, layout, key)
