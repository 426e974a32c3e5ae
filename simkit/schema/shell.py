"""Commands to copy into a shell. Where they can, they suit sh, cmd.exe and PowerShell alike."""

import re
import shlex
import sys

_BARE = re.compile(r"[\w%+=:,./-]+")
_SPECIAL_IN_QUOTES = re.compile(r'["$`\\!]')


def command_line(*words: object) -> str:
    return " ".join(quoted(str(word)) for word in ("simkit", *words))


def quoted(word: str) -> str:
    on_windows = sys.platform == "win32"
    if _BARE.fullmatch(word.replace("\\", "/") if on_windows else word):
        return word
    if not _SPECIAL_IN_QUOTES.search(word):
        return f'"{word}"'
    if not on_windows:
        return shlex.quote(word)
    # A quote is doubled, since after \" cmd.exe would take the rest as unquoted and obey its &.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def with_single_quotes(change: str) -> str:
    """TOML has both kinds of quote, and only these pass through every shell."""
    return change if "'" in change or "\\" in change else change.replace('"', "'")
