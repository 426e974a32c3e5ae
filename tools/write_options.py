"""Write the manual's table of options from their declarations.

python -m tools.write_options
"""

import re
from collections import defaultdict

from simkit.cli.app import COMMANDS, described, flags_of
from simkit.studies.kinds import askable
from tests.support import ROOT

PAGE = ROOT / "docs" / "commands.md"
HEADER = "| Option | Means | Default | Commands |\n|---|---|---|---|\n"
STUDIES = {*askable(), "study"}


def table():
    """An option has a row for each thing that it means."""
    rows = defaultdict(lambda: defaultdict(list))
    for command in COMMANDS:
        for option in (one for one in flags_of(command) if one.name not in command.arguments):
            cells = f"`{f'{option.flag} {option.metavar}'.strip()}`", described(option)
            rows[option.flag][*cells, option.default_in_words].append(command.command())
    return HEADER + "".join(
        f"| {' | '.join(map(cell, cells))} | {listed(commands)} |\n"
        for _, meanings in sorted(rows.items())
        for cells, commands in sorted(meanings.items(), key=lambda one: -len(one[1]))
    )


def cell(text):
    return text.removesuffix(".").replace("|", "\\|")


def listed(commands):
    others = [one.command() for one in COMMANDS if one.command() not in commands]
    if len(others) < 3:
        return "all but " + ", ".join(others)
    if set(commands) >= STUDIES:
        return ", ".join(["studies", *(one for one in commands if one not in STUDIES)])
    return ", ".join(commands)


def written():
    text = PAGE.read_text(encoding="utf-8")
    return re.sub(re.escape(HEADER) + r"(\|.*\n)*", lambda _: table(), text)


if __name__ == "__main__":
    PAGE.write_text(written(), encoding="utf-8", newline="\n")
