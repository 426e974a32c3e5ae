"""From a path to its sheets."""

import io
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

from simkit.schema.documents import decode, is_left_by_a_program, read_limited
from simkit.schema.errors import BadInput

from ..reading import Reading, listed
from . import csv_files, ods_files
from .archive import Archive
from .grid import MAX_FILE_BYTES, Sheet

_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".numbers", ".fods", ".gsheet")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_WORKBOOKS = 20
_FOR_DATA = "--data takes .xlsx, .ods, .csv, .toml"
REST_OF_FOLDER = "the rest of the folder"


def open_sheets(
    path: Path, headers: Collection[str], reading: Reading, kinds: str = _FOR_DATA
) -> list[Sheet]:
    """A workbook, a CSV file or a folder of them. `headers` is as for `read_csv`."""
    ending = path.suffix.lower()
    if ending == ".numbers" and path.exists():
        raise _from_numbers(path)
    if path.is_dir():
        return _folder(path, headers, reading)
    content = read_limited(path, MAX_FILE_BYTES)
    if content.startswith(_OLD_OFFICE):
        raise BadInput(
            f"{path} is an old .xls workbook, or has a password. Save it as .xlsx without one."
        )
    if not content and ending in _WORKBOOKS:
        raise BadInput(f"{path} is empty. Save or download it again.")
    if content.startswith(_ZIP) or ending in _WORKBOOKS:
        return _workbook(path, content)
    if ending in (*csv_files.ENDINGS, ""):
        text = decode(content, str(path), reading.encodings.append)
        return [csv_files.read_csv(path, text, headers, reading.notes.append)]
    raise BadInput(
        f"{path}: {kinds}, or a folder of sheets."
        + " Save or download this workbook as .xlsx." * (ending in _OTHER_WORKBOOKS)
    )


def _folder(folder: Path, headers: Collection[str], reading: Reading) -> list[Sheet]:
    paths = [path for path in sorted(folder.glob("*")) if not is_left_by_a_program(path)]
    files = [path for path in paths if path.name[0] not in ".~" and path.is_file()]
    texts = [path for path in files if path.suffix.lower() in csv_files.ENDINGS]
    books = [path for path in files if path.suffix.lower() in _WORKBOOKS + _OTHER_WORKBOOKS]
    if not texts and not books:
        raise BadInput(f"{folder} has no CSV files and no workbooks.")
    if sum(path.stat().st_size for path in texts) > MAX_FILE_BYTES:
        raise BadInput(f"{folder} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    if len(books) > _MOST_WORKBOOKS:
        raise BadInput(f"{folder} has more than the limit of {_MOST_WORKBOOKS} workbooks.")
    sheets, problems = [], []
    for path in texts + books:
        try:
            sheets += _among_others(path, open_sheets(path, headers, reading))
        except BadInput as error:
            if path.suffix.lower() in (".csv", ".tsv"):
                problems.append(str(error))
            else:  # It may be notes in prose, or what the CSV files were saved from.
                reading.left_out.append(f"{path.name}, since {str(error).removesuffix('.')}")
    if problems:
        raise BadInput("\n".join(problems))
    if others := sorted(set(paths) - {*texts, *books}):
        reading.left_out.append(f"{REST_OF_FOLDER}: {listed(path.name for path in others)}")
    return sheets


def _among_others(path: Path, sheets: list[Sheet]) -> list[Sheet]:
    if path.suffix.lower() in csv_files.ENDINGS:
        return sheets
    return [replace(one, called=f"{one.called} of {path.name}", book=path.name) for one in sheets]


def _workbook(path: Path, content: bytes) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(content)) as zipped:
            archive = Archive(path, zipped)
            if any(name.endswith((".iwa", "index.zip")) for name in archive.parts):
                raise _from_numbers(path)
            if ods_files.has_password(archive) or any(one.flag_bits & 1 for one in zipped.filelist):
                raise BadInput(f"{path} has a password. Save a copy without one.")
            archive.require_modest()
            if ods_files.CONTENT in archive:
                return ods_files.read_ods(archive)
            from .xlsx_files import read_xlsx

            return read_xlsx(archive)
    except BadInput:
        raise
    except Exception as error:  # A damaged file can fail anywhere in zipfile, expat or our reading.
        raise BadInput(
            f"{path} is damaged, or is not an xlsx or ods workbook ({str(error)[:200]}). "
            "Save it again from a spreadsheet program, as .xlsx."
        ) from error


def _from_numbers(path: Path) -> BadInput:
    return BadInput(
        f"{path} is a file of Apple's Numbers. Export it as .xlsx: in Numbers, choose File, "
        "Export To, Excel."
    )
