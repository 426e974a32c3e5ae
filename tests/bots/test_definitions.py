import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.bots.catalog import bot_catalog
from simkit.bots.weights_file import whole_weights
from simkit.schema.bots import BotDefinition
from simkit.schema.errors import BadInput
from tests.support import finding, shipped


def define(typed, game="nefertiti"):
    return bot_catalog(shipped(game), shipped(game).dataset).define(typed)


@pytest.fixture
def bot_file(tmp_path):
    def write(text, name="mine.toml", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return str(tmp_path / name)

    return write


def test_a_style_changes_only_what_it_names(bot_file):
    path = bot_file('based_on = "greedy"\n[weights]\nseals = 2.5\n"gifts.*" = 1\ngifts.harp = -1')
    greedy, mine = define("greedy"), define(f"{path}:finish=3")
    assert (mine.weights["seals"], mine.weights["gifts.gold"], mine.weights["gifts.harp"]) == (
        2.5,
        1,
        -1,
    )
    assert mine.weights["score"] == greedy.weights["score"]
    assert mine.options == greedy.options | {"finish": 3}


def test_a_windows_path_keeps_its_drive():
    with pytest.raises(BadInput, match=r"Cannot read C:\\bots\\mine\.toml:"):
        define(r"C:\bots\mine.toml:finish=2")


def test_the_working_folder_is_searched_first(bot_file, tmp_path, monkeypatch):
    bot_file("[weights]\ndeben = 7", "strategies/nefertiti/greedy.toml")
    monkeypatch.chdir(tmp_path)
    assert define("greedy").weights == {"deben": 7}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_editors_save_them(bot_file, encoding):
    bot = define(bot_file('about = "Rusé"\r\n[weights]\r\nscore = 1\r\n', encoding=encoding))
    assert (bot.about, bot.weights) == ("Rusé", {"score": 1})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[weights]\nscor = 1", "Did you mean 'score'"),
        ("[wieghts]\nscore = 1", "Did you mean 'weights'"),
        ('[weights]\nscore = "high"', r"weights\.score must be a number"),
        ("[weights]\nscore = nan", "must be a number"),
        ("[weights]\nscore = true", "must be a number"),
        ("[weights]\nscore = 1e9", "must be a number"),
        ("[weights]\nscore = 1,5", "not valid TOML.*line 2"),
        ("finish = -1\nweights.score = 1", "finish must be"),
        ('game = "pig"', "a bot for pig"),
        ("format = 2", "Upgrade simkit"),
        ('based_on = "mine.toml"', "circle"),
        ("", "no weights"),
    ],
)
def test_a_faulty_bot_file_is_refused_by_place(bot_file, text, message):
    with pytest.raises(BadInput, match=f"mine.toml.*{message}"):
        define(bot_file(text))


@pytest.mark.parametrize(
    ("game", "least"), [("nefertiti", 0.95), ("connect-four", 0.95), ("pig", 0.8)]
)
def test_greedy_beats_random_play(run, game, least):
    seats = max(shipped(game).game.players)
    played = run(game, bots=["greedy", *["random"] * (seats - 1)], games=1000, record="summary")
    assert finding(played, "win_share", bot="greedy")["low"] > least


def test_tiny_weights_play_as_the_same_weights_in_larger_units(run, bot_file):
    def scores(unit):
        bot = bot_file(f"[weights]\nscore = 4{unit}\nat_stake = 3{unit}", f"in{unit}.toml")
        return run("pig", bots=[bot, "random"], games=40).players.collect()["score"].to_list()

    assert scores("") == scores("e-4") == scores("e-300")


@pytest.mark.parametrize(
    ("weights", "win", "expected"),
    [
        ([0.33333, -2.5, 0.001], 7, ([333, -2500, 1], 7000)),
        ([0.0014, 0.0006], 0, ([14_000, 6000], 0)),
        ([1, -0.0004], 2, ([10_000_000, -4000], 20_000_000)),
        ([1000, 0.0004], 0, ([100_000_000, 40], 0)),
    ],
)
def test_weights_count_in_thousandths_unless_that_would_change_them(weights, win, expected):
    bot = BotDefinition("", "weighted", options={"win": win}, weights=dict(enumerate(weights)))
    whole, whole_win = whole_weights(bot)
    assert ([*whole.values()], whole_win) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[weights]\nscore = 1e6\nrival = 1e-6", "rival is 1e-06, .* beside weights.score"),
        ("win = 100\n[weights]\nscore = 1e-20", "too small to count beside win"),
        *((f"[weights]\nscore = {bad}", "must be a number from") for bad in ("nan", "-inf", "2e6")),
    ],
)
def test_weights_that_cannot_be_played_are_refused(bot_file, text, message):
    with pytest.raises(BadInput, match=message):
        define(bot_file(text), "pig")


OPTIONS = [":at=", ":mistakes=", ":forbid=", ":win=", "20", "0.5", "-1", "1e999", "nan", "roll"]
PIECES = st.sampled_from(["hold", "greedy", "random", ".py", ".toml", *OPTIONS, *":=+/\\~\0\ud800"])


@given(st.lists(PIECES | st.text(max_size=3) | st.just("x" * 300), max_size=7).map("".join))
def test_any_text_is_a_bot_or_is_refused(typed):
    try:
        bot = define(typed, "pig")
    except BadInput as error:
        assert str(error)
    else:
        assert bot.name == typed and 0 <= bot.options.get("mistakes", 0) <= 1
