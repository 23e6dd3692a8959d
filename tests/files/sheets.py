import io

import openpyxl


def workbook(*merged, **sheets):
    """A cell may be a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for line, row in enumerate(rows, 1):
            for place, cell in enumerate(row, 1):
                value, style = cell if isinstance(cell, tuple) else (cell, None)
                made = sheet.cell(line, place, value)
                made.number_format = style or made.number_format
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
