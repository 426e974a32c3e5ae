import re
import shlex
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.schema import shell
from simkit.studies.planning import plan_study
from simkit.studies.run.options import RunOptions
from simkit.studies.written import study_command

WORDS = st.lists(st.text("a1é \\\"'&|<>^()*?[]$`!;#~=,@", max_size=8), max_size=3)


def on(platform, make, *arguments):
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(shell, "sys", SimpleNamespace(platform=platform))
        return make(*arguments)


def as_windows_splits(line):
    """By Microsoft's rules for a C program's arguments."""
    words, quoting, place = [""], False, 0
    while place < len(line):
        found = re.match(r'(\\*)"|.', line[place:])
        place += found.end()
        if found[1] is None:
            if found[0] == " " and not quoting:
                words.append("")
            else:
                words[-1] += found[0]
            continue
        pairs, is_escaped = divmod(len(found[1]), 2)
        is_doubled = not is_escaped and quoting and line[place : place + 1] == '"'
        words[-1] += "\\" * pairs + '"' * (is_escaped or is_doubled)
        place += is_doubled
        quoting ^= not (is_escaped or is_doubled)
    return words


@given(WORDS)
def test_each_shell_passes_on_the_words_and_obeys_none_of_them(words):
    posix, windows = (on(one, shell.command_line, *words) for one in ("linux", "win32"))
    assert shlex.split(posix) == as_windows_splits(windows) == ["simkit", *words]
    assert not re.search(r"[&|<>^()]", "".join(windows.split('"')[::2]))
    expanded = re.sub(r"""'[^']*'|"[^"$`!\\]*\"""", "", posix)
    assert not re.search(r"""[&|<>()*?\[$`!;#~\\"']""", expanded)


def test_a_study_s_command_is_the_same_on_every_system():
    changes = ["purses.four=[8,9,9,10]", "traits.layout=llrr", "squares.*.bid+=1"]
    options = RunOptions("nefertiti", bots="random", set=changes, where="turns > 45")
    manifest = plan_study(options).manifest
    command = on("linux", study_command, manifest)
    assert command == on("win32", study_command, manifest)
    assert '--where "turns > 45"' in command and "--set \"traits.layout='llrr'\"" in command
    typed = [word for word in as_windows_splits(command) if "=" in word]
    assert RunOptions("nefertiti", set=typed).set == options.set
