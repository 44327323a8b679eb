"""Seeing a file's table, and pointing at what to use."""

from tests.app.test_tables import FILES

STACKED = (FILES / "two-tables-stacked.csv").read_bytes()


def test_the_table_can_be_worked_by_keyboard_on_a_phone(visit):
    reader = visit("?tab=normal-normal&source=file", size=(390, 844)).upload(STACKED)
    keys, dialog = reader.page.keyboard, reader.page.locator("dialog.preview")
    reader.page.get_by_role("button", name="Show the table").focus()
    keys.press("Enter")
    assert "Set aside: outside the table" in dialog.inner_text()
    reader.type(view_from_row=6, view_to_row=7)
    dialog.get_by_role("button", name="Gamma").focus()
    keys.press("Enter")
    assert "2 values read: -0.3, 1.15" in reader.settle().page.locator("dialog.preview[open]").inner_text()
    assert dialog.bounding_box()["width"] <= 390
    keys.press("Escape")
    assert reader["data.n"] == 2
    assert reader.page.input_value("select[name=column]") == "Gamma"


def test_a_wrong_file_replaces_nothing_unless_it_is_asked_to(visit):
    reader = visit("?tab=normal-normal&source=file").upload(STACKED).choose(column="Gamma")
    mean = reader["data.mean"]
    reader.upload(b"name,phone\nAl,5550101\nBo,5550178\nCy,5550134", "contacts.csv")
    assert "contacts.csv was not used" in reader.alerts
    assert reader["data.mean"] == mean
    assert reader.press("Use it anyway").choose(column="phone")["data.n"] == 3
