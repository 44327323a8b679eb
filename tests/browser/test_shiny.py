"""It is a Shiny app, and its tabs can be parts of another."""

import re
import sys

from bench.servers import ROOT, Server
from tests.reader import Reader


def test_controls_are_inputs_and_results_are_outputs(visit):
    reader = visit()
    reader.page.evaluate("$(document).on('shiny:inputchanged', (event) => (window.changed ??= event.name)) && 0")
    reader.type(alpha=9)
    assert reader.page.evaluate("changed") == "beta_bernoulli-alpha"
    assert reader.part("[data-setting]").count() == reader.part(".shiny-bound-input").count() > 8
    assert (
        reader.part(":is(figure, table, data)").count()
        == reader.part(".shiny-bound-output :is(figure, table, data)").count()
    )


def test_the_manual_s_app_holds_one_tab_twice(browser, tmp_path):
    manual = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    (tmp_path / "app.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    with Server([sys.executable, "-m", "shiny", "run", "--port", "{port}", "app.py"], tmp_path) as server:
        reader = Reader(browser)
        reader.page.route("**/favicon.ico", lambda route: route.fulfill(body=""))
        reader.page.goto(server.url)
        first, second = (reader.page.locator(".bayes").nth(at) for at in (0, 1))
        reader.sees("differ by 0.150")
        first.locator("[name=source][value=file]").click()
        first.locator("[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"1 1 1"})
        reader.sees("differ by 0.300")
        second.locator("[name=view][value=predict]").click()
        second.locator("[data-chart=predictive]").wait_for()
        assert second.locator("[name=source][value=summary]").is_checked()
        assert first.locator("[data-chart=parameter]").is_visible()
        first.get_by_role("button", name="Undo").click()
        first.get_by_text("Choose a file to see").wait_for()
        assert second.get_by_role("button", name="Undo").is_hidden()
        assert reader.page.url == server.url
        reader.close()
        assert "Traceback" not in server.output
