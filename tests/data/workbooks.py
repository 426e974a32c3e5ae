"""Small workbooks for tests."""

import io
import zipfile

from openpyxl import Workbook


def workbook(edit=lambda book: None, **sheets):
    book, file = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(file)
    return {"data.xlsx": file.getvalue()}


def repacked(files, edit):
    """`edit` takes each part's name and text, and gives them back."""
    ((name, content),) = files.items()
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        parts = [edit(part, source.read(part).decode()) for part in source.namelist()]
    return {name: zipped(dict(parts))}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def ods(*tables, styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    content = f"<office:document {spaces}>{styles}{''.join(tables)}</office:document>"
    return {"data.ods": zipped({"content.xml": content})}


def ods_table(name, *rows, marks=""):
    return f'<table:table table:name="{name}" {marks}>{"".join(rows)}</table:table>'


def ods_row(*cells, times=1, marks=""):
    made = "".join(
        f"<table:table-cell {cell}/>"
        if "=" in cell
        else f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>"
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{times}" {marks}>{made}</table:table-row>'
