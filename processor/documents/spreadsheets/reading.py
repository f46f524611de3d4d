"""A spreadsheet file as tabs of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import islice
from typing import Any

from processor.documents.limits import MEGABYTE, MOST_BYTES, MOST_UNPACKED
from processor.documents.readers.text import text_of
from processor.engine.messages import Refusal
from processor.engine.tabs import Cell, Tab

MOST_CELLS = 500_000
"""That hold something."""
WIDEST_SPAN = 5_000_000
"""Of cells in all, with the blank ones that lie between."""

_A_ROW = 10
"""What even an empty row costs to read, in cells."""

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula whose value the file doesn't hold, so that it isn't taken for a blank."""

_FILLED = re.compile(rb"</(?:\w+:)?(?:v|is)>")
_PACKINGS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
_ROW = re.compile(rb'<row r="(\d{1,7})"')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_NO_VALUE = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?![^<>]*t="str")[^<>]*>'
    rb"<f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)


def read_tabs(data: bytes) -> list[Tab]:
    """An .xlsx, .xls or .csv file, known by its contents. A CSV file is one tab with no name."""
    if len(data) > MOST_BYTES:
        raise Refusal("spreadsheet.too_large", most=MOST_BYTES // MEGABYTE)
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise Refusal("spreadsheet.other_kind")
    reader = {b"PK\x03\x04": _xlsx, b"\xd0\xcf\x11\xe0": _xls}.get(data[:4])
    if reader is None:
        return [Tab("", _Budget().rows(_csv(data)))]
    try:
        with warnings.catch_warnings(action="ignore"):
            return reader(data)
    except Refusal:
        raise
    except Exception as error:
        # Neither library has one kind of error for a damaged file.
        raise Refusal("spreadsheet.damaged", why=str(error)[:100]) from error


class _Budget:
    """Counts a file's cells as they are read."""

    def __init__(self) -> None:
        self._filled = self._span = 0

    def spend(self, filled: int, span: int) -> None:
        self._filled += filled
        self._span += span
        if self._filled > MOST_CELLS:
            raise Refusal("spreadsheet.too_many_cells", most=MOST_CELLS)
        if self._span > WIDEST_SPAN:
            raise Refusal("spreadsheet.too_wide", most=WIDEST_SPAN)

    def rows(self, lines: Iterable[Sequence[object]]) -> list[list[Cell]]:
        rows = []
        for line in lines:
            blank = line.count(None) + line.count("")
            self.spend(len(line) - blank, len(line) + _A_ROW)
            row = [_cell(value) for value in line] if blank < len(line) else []
            while row and row[-1] is None:
                row.pop()
            rows.append(row)
        while rows and not rows[-1]:
            rows.pop()
        return rows

    def merge_down(self, rows: list[list[Cell]], top: int, bottom: int, column: int) -> None:
        """A cell merged over several rows belongs to each."""
        if top < len(rows) and column < len(rows[top]):
            self.spend(0, (min(bottom, len(rows)) - top) * (column + 1))
            for below in range(top + 1, min(bottom + 1, len(rows))):
                _put(rows, below, column, rows[top][column])


def _cell(value: object) -> Cell:
    if isinstance(value, datetime):
        return value.date()
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if value is None or isinstance(value, int | float | date):
        return value
    return str(value) or None


def _put(rows: list[list[Cell]], row: int, column: int, value: Cell) -> None:
    rows[row] += [None] * (column + 1 - len(rows[row]))
    rows[row][column] = value


def _xlsx(data: bytes) -> list[Tab]:
    from openpyxl import load_workbook
    from openpyxl.utils import coordinate_to_tuple, range_boundaries
    from openpyxl.utils.escape import unescape

    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        raise Refusal("spreadsheet.too_large_unpacked", most=MOST_UNPACKED // MEGABYTE)
    # Only these two kinds of packing can be stopped at the size that a part declares.
    packings = {part.compress_type for part in archive.infolist()}
    if "xl/workbook.xml" not in archive.namelist() or packings - _PACKINGS:
        raise Refusal("spreadsheet.other_kind")
    # Counted in the raw parts first, which is many times quicker than parsing them.
    parts = {p.filename: archive.open(p).read(p.file_size + 1) for p in archive.infolist()}
    _Budget().spend(sum(len(_FILLED.findall(part)) for part in parts.values()), 0)

    budget, tabs = _Budget(), []
    sheet: Any
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # Some programs state them wrongly.
        xml = parts[sheet._worksheet_path]
        rows = budget.rows(sheet.iter_rows(max_row=_last_row(xml), values_only=True))
        rows = [[unescape(c) if isinstance(c, str) else c for c in row] for row in rows]
        # The streaming reader tells of neither merged cells nor formulas.
        for place in _NO_VALUE.findall(xml):
            row, column = coordinate_to_tuple(place.decode())
            budget.spend(1, column + max(0, row - len(rows)))
            rows += [[] for _ in range(row - len(rows))]
            _put(rows, row - 1, column - 1, UNCALCULATED)
        for span in _MERGED.findall(xml):
            left, top, _, bottom = (int(edge or 1) - 1 for edge in range_boundaries(span.decode()))
            budget.merge_down(rows, top, bottom, left)
        tabs.append(Tab(sheet.title, rows))
    return tabs


def _last_row(xml: bytes) -> int | None:
    """That holds a value. LibreOffice may write an empty row 1048576 after it."""
    end = max(xml.rfind(b"</v>"), xml.rfind(b"</is>"))
    if end < 0:
        return None if _FILLED.search(xml) else 1
    row = _ROW.match(xml, max(0, xml.rfind(b"<row", 0, end)))
    return int(row[1]) if row else None


def _xls(data: bytes) -> list[Tab]:
    import xlrd

    if "EncryptedPackage".encode("utf-16-le") in data:
        raise Refusal("spreadsheet.locked")
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),
    )

    def value(cell: Any) -> object:
        match cell.ctype:
            case xlrd.XL_CELL_DATE:
                return xlrd.xldate_as_datetime(cell.value, book.datemode)
            case xlrd.XL_CELL_BOOLEAN:
                return bool(cell.value)
            case xlrd.XL_CELL_ERROR:
                return xlrd.error_text_from_code[cell.value]
        return cell.value

    budget, tabs = _Budget(), []
    for sheet in map(book.sheet_by_index, range(book.nsheets)):
        rows = budget.rows([value(cell) for cell in row] for row in sheet.get_rows())
        for top, below, left, _ in sheet.merged_cells:
            budget.merge_down(rows, top, below - 1, left)
        tabs.append(Tab(sheet.name, rows))
    return tabs


def _csv(data: bytes) -> Iterable[list[str]]:
    try:
        text = text_of(data)
    except Refusal:
        raise Refusal("spreadsheet.other_kind") from None
    if "\0" in text:
        raise Refusal("spreadsheet.other_kind")
    # Excel obeys such a first line, and doesn't count it as a row.
    stated = re.match(r"sep=([,;\t|])[\r\n]\n?", text)
    text = text[stated.end() :] if stated else text
    delimiter = stated[1] if stated else max(",;\t|", key=lambda mark: _regularity(text, mark))
    lines = io.StringIO(text, newline="")
    row = 0
    try:
        for line in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            row += 1
            yield line
    except csv.Error as error:
        raise Refusal("spreadsheet.bad_csv", row=row + 1, why=str(error)) from None


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """The true delimiter splits the most rows, and most of them alike. Titles mislead `Sniffer`."""
    rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter)
    widths = Counter(len(row) for row in islice(rows, 200) if len(row) > 1)
    width, alike = max(widths.items(), key=lambda each: each[::-1], default=(0, 0))
    return widths.total() + alike, width
