import csv
import io

import pytest
from pytest import approx

from modules.tabs import EXAMPLES

FILE = b"Weights\n\nid;=cmd|<i>x;won\n1;6,25;ja\n2;NA;nein\n3;7,75;ja\n4;10;ja\nTotal;24;\n"


def test_homework_from_a_file_to_a_figure(visit, server):
    reader = visit("?tab=normal-normal").choose(source="file").upload(FILE).press("Flat")
    assert (reader["data.n"], reader["data.missing"], reader["posterior.mean"]) == (3, 1, 8)
    assert "1 missing; 1 as a totals row" in reader.text(".account")
    assert reader.page.input_value("select[name=column]") == "=cmd|<i>x"
    sd = (((6.25 - 8) ** 2 + 0.25**2 + 2**2) / 2) ** 0.5
    assert reader["posterior.sd"] == approx(sd / 3**0.5)
    assert "far from" in reader.type(sigma=50).text("section.data")
    assert reader.press("Use the sample sd (1.887) as σ")["posterior.sd"] == approx(sd / 3**0.5)
    assert "data" not in reader.link
    assert "6.25" not in reader.page.url + server.output
    assert visit(url=reader.address)["posterior.sd"] == reader["posterior.sd"]

    for kind, start in (("PNG", b"\x89PNG"), ("SVG", b"<?xml"), ("PDF", b"%PDF")):
        reader.part(".hero summary").click()
        assert reader.download(kind).startswith(start)
    rows = {
        row[0]: row[1]
        for row in csv.reader(io.StringIO(reader.download("Share", "Numbers as CSV").decode("utf-8-sig")))
    }
    assert float(rows["posterior.sd"]) == reader["posterior.sd"]
    assert rows["data.column"] == "'=cmd|<i>x"
    assert "Data.of(" in reader.press("Show the Python").shared
    link = reader.press("Copy link with data").page.locator(".shared code").inner_text()
    assert "data=6.25,7.75,10" in link
    assert visit(url=link)["posterior.sd"] == reader["posterior.sd"]


def test_a_failed_upload_leaves_the_earlier_data(visit):
    reader = visit("?source=file").upload(FILE)
    assert reader["data.mean"] == 0.75
    assert reader.choose(success="nein")["data.mean"] == 0.25
    for content, cause in ((b"\x89PNG\0\0", "not a CSV"), (b"1\n" * 6_000_000, "10 MB"), (b"1\n" * 260_000, "250,000")):
        assert cause in reader.upload(content).alerts
        assert reader["data.mean"] == 0.25


def test_each_tab_keeps_its_own_file(visit):
    reader = visit("?source=file").upload(FILE).choose(column="won", tab="normal-normal", source="file")
    assert reader.upload(b"x,smoker\n1,no\n9,no\n2,yes")["data.mean"] == 4
    assert reader.choose(tab="beta-bernoulli")["data.mean"] == 0.75
    assert "column" not in reader.choose(source="values").link


def test_typed_values_and_their_questions(visit):
    assert visit().choose(source="values").type(data="HHTH")["data.mean"] == 0.75
    reader = visit("?tab=normal-normal").choose(source="values").type(data="1,234")
    assert "one value or several" in reader.alerts
    assert "one value or several" in visit(url=reader.address).alerts
    assert reader.choose(commas="thousands")["data.mean"] == 1234
    assert visit("?tab=normal-normal&data=1,234")["data.n"] == 2
    assert "row 3 is “oops”" in reader.type(data="x\n1\noops\n3\n9").alerts
    assert reader.choose(stray="skip")["data.n"] == 3


@pytest.mark.parametrize("n", [14_000, 30_000])
def test_data_too_long_for_a_link_offer_their_summary(visit, n):
    reader = visit("?tab=normal-normal&source=values").type(
        data="".join(f"{k % 97}{' ' if k % 30 < 29 else chr(10)}" for k in range(n))
    )
    assert reader["data.n"] == n
    assert "too long" in reader.press("Share", "Copy link with data").shared
    link = reader.press("Copy link with the summary").page.locator(".shared code").inner_text()
    assert visit(url=link)["posterior.sd"] == reader["posterior.sd"]
    assert reader.link["n"] == str(n)
    assert reader.reload()["data.n"] == n


def test_switching_form_keeps_the_prior(visit):
    for link in ("?alpha=3&beta=9", "?tab=normal-normal"):
        reader = visit(link)
        start = reader["prior.mean"], reader["prior.sd"]
        for form in ("strength", "quantiles", "parameters"):
            assert (reader.choose(form=form)["prior.mean"], reader["prior.sd"]) == start
    reader = visit().choose(form="strength").type(rate=0.2, strength=50)
    assert (reader.link["alpha"], reader.link["beta"]) == ("10", "40")
    reader.choose(form="quantiles").type(x1=0.3, x2=0.5, p2=0.8, threshold=0.5)
    assert reader["prior.below"] == approx(0.8)
    assert "larger" in reader.type(x2=0.1).alerts
    assert reader.press("Jeffreys")["prior.sd"] == approx(8**-0.5)


def test_pins_travel_in_the_link(visit):
    reader = visit("?successes=437&trials=980")
    for alpha, beta in ((1, 1), (0.97, 1.03), (9.7, 10.3), (97, 103)):
        reader.type(alpha=alpha, beta=beta).press("Pin to compare")
    assert reader.type(alpha=5).page.get_by_role("button", name="Pin to compare").is_disabled()
    assert reader.link["pins"].count(";") == 3
    again = visit(url=reader.address)
    assert [round(again[f"pin{k}.median"], 3) for k in (1, 2, 3, 4)] == [0.446, 0.446, 0.447, 0.453]
    assert again.press("Unpin A: Beta(1, 1)").page.locator("[data-chart=comparison] [data-role^=pin]").count() == 3


def test_every_example_opens_from_the_menu_and_from_its_link(visit, server):
    reader, other = visit(), visit()
    for key, (model, example) in EXAMPLES.items():
        assert example.question in reader.choose(tab=model.tab.key).open_example(example.title).text(".stories")
        assert reader.alerts == ""
        assert other.go(f"{server.url}?example={key}").text(".answer") == reader.text(".answer")
