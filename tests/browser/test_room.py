"""Running the room: striking out, the poster, and the clicker."""

import io

import pytest
import zxingcpp
from PIL import Image


def test_a_wild_value_is_struck_out_while_hidden_and_its_student_is_told(visit):
    lecturer = visit("?tab=normal-normal")
    link = lecturer.start_class(hidden=True)
    students = [visit(url=link).answer(number) for number in (170, 1800)]
    lecturer.wait_for("class.answers", 2).page.get_by_text("Strike out an answer").click()
    assert lecturer.press("Strike out 1800")["data.n"] == 0
    students[1].sees("struck out 1800").reload().sees("struck out 1800").answer(180).sees("Received: 180")
    assert lecturer.press("Reveal")["data.mean"] == 175


def test_on_a_phone_join_comes_before_start(visit):
    page = visit(size=(390, 844)).press("Class").page
    join, start = page.get_by_role("link", name="Join"), page.get_by_role("button", name="Start class experiment")
    assert join.bounding_box()["y"] < start.bounding_box()["y"]


@pytest.mark.parametrize(
    ("size", "scheme"), [((1366, 768), "light"), ((1024, 600), "dark"), ((390, 844), "light")], ids=str
)
def test_the_poster_scans_and_shows_its_code_under_a_long_question(visit, size, scheme):
    lecturer = visit(size=size, color_scheme=scheme)
    link = lecturer.start_class(question=("How Many Of These Were Heads? " * 7)[:200])

    def scanned():
        return {found.text for found in zxingcpp.read_barcodes(Image.open(io.BytesIO(lecturer.page.screenshot())))}

    lecturer.page.get_by_role("button", name="Enlarge the QR code").scroll_into_view_if_needed()
    assert size[0] < 800 or scanned() == {link}
    poster = lecturer.press("Enlarge the QR code").page.locator("dialog:visible")
    assert scanned() == {link}
    assert poster.evaluate("(poster) => poster.scrollHeight <= poster.clientHeight")


@pytest.mark.parametrize("mode", ["present", ""])
def test_the_clicker_steps_after_a_slider_has_been_touched(visit, mode):
    reader = visit(f"?view=sequence&step=0&mode={mode}")
    reader.slider("alpha").click()
    alpha = reader.settle().box("alpha").input_value()
    for key in ("PageDown", "ArrowRight", "ArrowRight", "PageUp"):
        reader.page.keyboard.press(key)
    reader.slider("alpha").press("PageDown")
    assert (reader.settle()["sequence.step"], reader.box("alpha").input_value()) == (3, alpha)
    assert "clicker" in reader.text()
