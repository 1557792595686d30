"""Workbooks for the tests, written by libraries other than the one that reads them."""

from io import BytesIO

import openpyxl
from odf import opendocument, table, text


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def ods(**sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [None]:
                line.addElement(ods_cell(value))
    return saved(book)


def ods_cell(value, **more):
    if value is None:
        return table.TableCell(**more)
    kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
    cell = table.TableCell(**kind, **more)
    cell.addElement(text.P(text=str(value)))
    return cell


def saved(book):
    book.save(content := BytesIO())
    return content.getvalue()
