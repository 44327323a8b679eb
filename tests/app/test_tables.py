"""Downloads whose shape is not one heading over one body, and pointing at what to use in them."""

import io
import json
from pathlib import Path

import openpyxl
import pytest

from modules.reading import read
from tests.app.test_reading import values
from tests.pure import Page

FILES = Path(__file__).parents[1] / "files"
#: What a reader must choose. A file that is not here needs no click.
CLICKS = {
    "tick-box-blank-is-no.csv": {"column": "Tea", "blank": "failure"},
    "long-panel.csv": {"equals": "Aland"},
    "flagged-values.tsv": {"column": "2031", "flags": "keep"},
    "year-as-heading.txt": {"header": "names"},
    "spaced-thousands.txt": {"spaces": "joined"},
}


@pytest.mark.parametrize("case", json.loads((FILES / "expected.json").read_text()), ids=lambda case: case["file"])
def test_a_download_gives_its_answer_or_asks(case):
    page = Page(case["link"]).upload((FILES / case["file"]).read_bytes())
    for name, text in CLICKS.get(case["file"], {}).items():
        assert name == "column" or not page.outcome.dataset.reading.offers[name].chosen
        page.enter(**{name: text})
    data = page.outcome.dataset.data
    assert (data.n, data.mean) == (case["n"], pytest.approx(case["mean"]))
    assert "first" not in case or data.values[[0, -1]].tolist() == [case["first"], case["last"]]


SERIES = {
    "three heading rows": "Price,Close\nTicker,XY\nDate,\n2020-01-09,9\n2020-01-08,4\n2020-01-07,2\n2020-01-06,1",
    "names over units": "date,level\n,m\n2020-04,9\n2020-03,4\n2020-02,2\n2020-01,1",
    "shuffled": "when,x\n2020-03-01,4\n2020-01-01,1\n2020-04-01,9\n2020-02-01,2",
    "month names": "Year,Month,x\n2021,January,4\n2021,February,9\n2020,November,1\n2020,December,2",
    "periods": "id,Year,Period,Value\nA,2021,M02,9\nA,2021,M01,4\nA,2020,M12,2\nA,2020,M11,1",
    "month first": "Month,Year,x\n1,2021,4\n2,2021,9\n11,2020,1\n12,2020,2",
    "date and clock": "Date,Time,x\n2020-01-02,00:00,4\n2020-01-02,01:00,9\n2020-01-01,22:00,1\n2020-01-01,23:00,2",
    "total under dates": "Year,x\n2003,9\n2002,4\n2001,2\n2000,1\nTotal,16\nSource: nobody,",
    "years across, falling": "Place,2003,2002,2001,2000\nAland,9,4,2,1",
    "quarters across": "Year,Q1,Q2,Q3,Q4,Annual\n2021,4,9,,,\n2020,,,1,2,",
    "R, mid-year": "     Qtr1 Qtr2 Qtr3 Qtr4\n2020              1    2\n2021    4    9",
    "years among quarters": "t,x\n2020,7\n2020 Q3,1\n2020 Q4,2\n2021,8\n2021 Q1,4\n2021 Q2,9",
    "financial years": "FY,x\nFY2020,9\nFY2019,4\nFY2018,2\nFY2017,1",
    "seasons": "Season,x\n2012-13,9\n2011-12,4\n2010-11,2\n2009-10,1",
    "months alone": "Month,x\nApril,9\nMarch,4\nFebruary,2\nJanuary,1",
    "a price is no year": "price,x\n1850,1\n1620,2\n2100,4\n1710,9",
}


@pytest.mark.parametrize("form", SERIES)
def test_a_series_comes_out_in_time_order(form):
    column = {"column": "x"} if form == "a price is no year" else {}
    assert values(SERIES[form].encode(), "series", **column) == [1, 2, 4, 9]


TABLES = {
    "stacked with no gap": "name,x\na,1\nb,2\nc,4\nd,9\nname,y\ne,70\nf,80",
    "stacked under titles": "Spring\nname,x\ne,70\nf,80\n\nSummer\nname,x\na,1\nb,2\nc,4\nd,9",
    "joined files": "name,x\na,1\nb,2\nname,x\nc,4\nd,9",
    "grouped heading": ",2020,,2021,\nplace,men,women,men,women\na,1,5,5,5\nb,2,5,5,5\nc,4,5,5,5\nd,9,5,5,5",
    "survey export": "Start,Q1\nStart Date,How many?\n{id},{q}\n2020-01-01,1\n2020-01-01,2\n2020-01-02,4\n2020-01-02,9",
    "marking scheme": "name,x\nMax points,10\na,1\nb,2\nc,4\nd,9",
    "total first": "name,x\nTotal,16\na,1\nb,2\nc,4\nd,9",
    "subtotals": "area,town,x\nE,A,1\nE,B,2\nE,Total,3\nW,C,4\nW,D,9\nW,Total,13",
    "people called Mean and Sum": "name,x\na,1\nMean,2\nSum,4\nd,9",
    "index from 101": "record,x\n101,1\n102,2\n103,4\n104,9",
    "phone numbers": "name,phone,x\na,5550101,1\nb,5550178,2\nc,5550134,4\nd,5550112,9",
    "numbered with brackets": "1) 1\n2) 2\n3) 4\n4) 9",
    "a title over a list": "Scores\n1 2\n4 9",
    "Max has the highest": "name,x\na,1\nb,2\nMax,4\nd,9",
    "several summaries": "name,x\na,1\nMax,2\nc,4\nd,9\nMean,4\nSD,3.56",
    "weeks": "Week,x\n7,1\n9,2\n12,4\n13,9",
}


@pytest.mark.parametrize("form", TABLES)
def test_only_the_body_is_counted(form):
    assert values(TABLES[form].encode()) == [1, 2, 4, 9]


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("name,group,id,x\nCeiling,,,10\nAl,A,7,1\nBo,B,9,2\nCy,A,4,4", "odd"),
        ("name,1,2,3\nAl,5,9,4\nBo,7,1,8\nCy,2,2,6", "header"),
        ("name,a,b\nAl,5,9\nBo,absent,sick\nCy,2,2\nDi,3,4", "stray"),
        ("a,b\n1,5,2\n7,5,3\n4,2,9", "short"),
        ("name,x\nAl,5\nBo,6\nTotal,12", "totals"),
        ("name,x\nAl,5\nBo,6\nCy,10\nMean,7\nSD,2.65\nN,3", "totals"),
        ("name,x\nAl,5\nBo,6\nCy,10\nAverage,7\nHighest,10\nLowest,5", "totals"),
    ],
)
def test_a_row_that_breaks_the_shape_is_asked_about(text, choice):
    reading = read(text.encode(), "numbers")
    assert reading.data is None
    assert reading.offers[choice].chosen == ""


def test_the_reader_can_point_at_any_rows():
    page = Page("?tab=normal-normal").upload((FILES / "two-tables-stacked.csv").read_bytes())
    assert page.enter(view_from_row=6, view_to_row=7).outcome.dataset.data.values.tolist() == [-0.8, 2.1]
    roles = {row.number: row.role for row in page.outcome.dataset.reading.preview.rows}
    assert [roles[n] for n in (1, 4, 5, 6)] == ["outside the table", "heading", "outside your rows", "used"]
    assert page.press("column:2").outcome.dataset.data.values.tolist() == [-0.3, 1.15]
    assert page.enter(view_to_row="x").texts["view_to_row"] == "x"
    assert "row’s number" in page.outcome.layout.messages["data"]
    assert page.enter(table="2").outcome.dataset.data.values[-1] == 3.1
    panel = (FILES / "long-panel.csv").read_bytes()
    assert values(panel, where="Year", equals="2028") == [15.8, 65.3]
    assert values(b"a,b\nc,d\n1,2\n3,4", heading="2", column="d") == [2, 4]
    assert values(b"who,a,b,c\nAl,5,9,4\nBo,7,1,8", layout="row", row="3") == [7, 1, 8]


@pytest.mark.parametrize("labels", ["dog cat", "Infected, Not infected", "2 1", "M F", "Miss Bullseye", "None Mild"])
def test_an_unknown_success_is_asked_for_and_then_named(labels):
    one, other = labels.split(", " if "," in labels else " ")
    page = Page().upload("\n".join(["result", one, other, one, one]).encode())
    assert "what counts as a success" in page.outcome.layout.messages["data"]
    assert page.enter(success=one).numbers["data.mean"] == 0.75
    assert f"a success is “{one}”" in page.answer


def test_outcomes_are_found_beside_a_numbering_and_above_a_total():
    assert values(b"Shot,Made\n1,1\n2,0\n3,1\n4,1\nTotal,3", "outcomes") == [1, 0, 1, 1]
    assert values(b"Name,Passed\nAnn,1\nBob,0\nMax,1\nEve,0", "outcomes") == [1, 0, 1, 0]


def test_a_heading_that_is_also_a_value_takes_no_value_with_it():
    assert values(b"yes\nyes\nno\nyes", "outcomes", header="names") == [1, 0, 1]


@pytest.mark.parametrize("kind", ["outcomes", "numbers", "series"])
def test_a_contacts_list_is_not_promising(kind):
    rows = [f"Person {n},p{n}@example.org,55501{n * 7 % 100:02}" for n in range(9)]
    assert not read("\n".join(["name,email,phone", *rows]).encode(), kind).promising


def saved(rows, change):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(content)
    return content.getvalue()


def test_a_workbook_reads_as_it_is_shown():
    def dress(sheet):
        for cell in sheet["B"]:
            cell.number_format = "0%"
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["A"].hidden = True

    content = saved([["cost", "rate"], [5.5, 0.12], [1.5, 0.99], [7.5, 0.07], [2.5, 0.5]], dress)
    assert values(content) == [12, 7, 50]
    assert values(content, hidden="keep") == [12, 99, 7, 50]


def test_a_formula_with_no_saved_value_is_not_missing():
    content = saved([["x", "y"], [1, 5], [2.5, "=A3*2"], [4, 7], [9, 8]], lambda sheet: None)
    assert "Row 3 is a formula with no saved value" in read(content, "numbers", {"column": "y"}).problem
    assert values(content) == [1, 2.5, 4, 9]
