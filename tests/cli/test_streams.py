"""Whoever reads what a command prints may leave, or have no room for it."""

import errno
import io
import json
import os
import sys
from pathlib import Path

import pytest

import simkit

PIG = ("pig", "--bots", "hold", "--games", 20, "--no-report")
CHECK = ("check", "b.json", "--games", 400, "--no-report")


@pytest.fixture
def baseline(cli):
    study = 'game = "pig"\nbots = "hold"\ngames = 400\nwatch = "turns"\ntolerance = "turns=3"'
    Path("s.toml").write_text(study)
    assert cli("baseline", "s.toml", "--out", "b.json", "--no-report").code == 0


@pytest.fixture
def close_pipes(monkeypatch, request):
    def close(*names):
        for name in names:
            reading, writing = os.pipe()
            os.close(reading)
            stream = os.fdopen(writing, "w")
            request.addfinalizer(stream.close)  # As Python does when it ends: it must not fail.
            monkeypatch.setattr(sys, name, stream)

    return close


class FullDisk(io.StringIO):
    def write(self, text):
        raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("options", "code"), [((), 0), (("--set", "goal=20", "--json"), 1), (("--games", 2), 3)]
)
def test_a_closed_pipe_changes_neither_the_work_nor_the_verdict(
    cli, baseline, close_pipes, options, code
):
    close_pipes("stdout", "stderr")
    assert cli(*CHECK, *options, "--out", "r", "--junit", "j.xml").code == code
    assert simkit.open_run("r").answer["exit"] == code and Path("j.xml").exists()


@pytest.mark.parametrize(
    ("arguments", "code"), [(("--help",), 0), (("games",), 0), (("run",), 2), (("run", "pog"), 2)]
)
def test_other_exits_outlast_a_closed_pipe(cli, close_pipes, arguments, code):
    close_pipes("stdout", "stderr")
    assert cli(*arguments).code == code


def test_a_program_s_run_outlasts_a_closed_pipe(run, close_pipes):
    close_pipes("stderr")
    assert run("pig", bots="hold", games=20).answer["games"] == 20


def test_streams_that_were_never_open_are_no_fault(cli, monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert cli("run", *PIG).code == cli("play", "pig", "--bots", "hold").code == 0


def test_an_answer_that_a_full_disk_lost_is_neither_success_nor_drift(cli, baseline, monkeypatch):
    monkeypatch.setattr(sys, "stdout", FullDisk())
    same, drifted = cli(*CHECK, "--json", "--out", "r"), cli(*CHECK, "--set", "goal=20")
    assert (same.code, drifted.code) == (4, 1)
    assert "Cannot print the answer: No space left on device." in same.err
    assert simkit.open_run("r").answer["exit"] == 0


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe and a link")
def test_a_named_pipe_or_a_link_is_written_through_and_not_replaced(cli, baseline):
    os.mkfifo("pipe")
    Path("link").symlink_to("summary.md")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        assert cli(*CHECK, "--junit", "pipe", "--summary", "link").code == 0
        assert "<testsuites" in pipe.read()
    assert Path("link").is_symlink() and "no drift" in Path("summary.md").read_text()
    assert cli(*CHECK, "--history", "pipe").code == 2


def test_progress_that_a_full_disk_lost_changes_nothing(cli, monkeypatch):
    monkeypatch.setattr(sys, "stderr", FullDisk())
    done = cli("run", *PIG, "--json")
    assert done.code == 0 and json.loads(done.out)["games"] == 20


def test_redirected_text_is_utf8_whatever_the_code_page(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert cli("new", "Верёвка").code == 0
    assert "simkit run Верёвка" in sys.stdout.buffer.getvalue().decode()


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (EOFError("cut short"), "cut short"),
        (BrokenPipeError(errno.EPIPE, "Broken pipe"), "Failed: Broken pipe."),
        (OSError(errno.EIO, "Input/output error", "a.csv"), "Failed: a.csv: Input/output error."),
        (MemoryError(), "Failed: The machine ran out of memory."),
    ],
)
def test_no_failure_passes_for_drift(cli, monkeypatch, error, message):
    def fail(_options):
        raise error

    monkeypatch.setattr("simkit.studies.running.carry_out", fail)
    failed = cli(*CHECK)
    assert failed.code == 4 and message in failed.err
