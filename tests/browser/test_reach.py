"""Accessibility and layout, on every model and view."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from modules.tabs import MODELS
from modules.views import VIEWS

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
LAYOUT_FAULTS = """() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways."] : [];
  for (const figure of document.querySelectorAll("figure")) {
    const frame = figure.getBoundingClientRect();
    const texts = [...figure.querySelectorAll("text, .key li")].filter((t) => t.textContent)
      .map((t) => [t.textContent, t.getBoundingClientRect()]);
    texts.forEach(([text, a], i) => {
      if (a.left < frame.left || a.right > frame.right || a.top < frame.top) faults.push(`${text} is clipped`);
      for (const [other, b] of texts.slice(0, i)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 2 && down > 0.3 * a.height) faults.push(`${text} overlaps ${other}`);
      }
    });
  }
  for (const card of document.querySelectorAll(".card")) {
    if (card.scrollWidth > card.clientWidth + 1) faults.push(`${card.querySelector("h2").textContent} overflows`);
  }
  return faults;
}"""
EXTREMES = [
    "alpha=0.001&beta=0.001&trials=0&successes=0&interval=hdi",
    "example=sunrise&future=10000",
    "alpha=1e9&beta=1e9&successes=1&trials=1e9",
    "tab=normal-normal&prior_mean=-1e9&prior_sd=1e9&sigma=1e-9&mean=1e-9",
    "tab=normal-normal&prior_sd=0",
    "tab=normal-normal&prior_sd=inf&sigma=0",
    "example=michelson",
    "model=unknown-variance&prior_df=0.1&prior_n=1e-9&n=1&mean=123456.789",
    "model=ar&lags=8&prior_sd=1000",
]


def violations(reader):
    found = Axe().run(reader.page, options=WCAG).response["violations"]
    return [(violation["id"], node["html"][:120]) for violation in found for node in violation["nodes"]]


@pytest.mark.parametrize(("size", "scheme"), [((1366, 768), "light"), ((390, 844), "dark")], ids=["laptop", "phone"])
@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.key)
def test_axe_finds_nothing_on_any_view(visit, model, size, scheme):
    reader = visit(f"?model={model.key}", size=size, color_scheme=scheme)
    for view in VIEWS:
        assert violations(reader.choose(view=view)) == [], view
        alternatives = [each.get_attribute("aria-label") for each in reader.page.locator("figure [role=img]").all()]
        assert alternatives
        assert all(any(map(str.isdigit, text)) for text in alternatives)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_dialogs_errors_or_a_class(visit, scheme):
    reader = visit("?example=gdp-falls&alpha=x", color_scheme=scheme)
    assert violations(reader) == []
    reader.type(alpha=900).choose(source="file").upload(b"a,b\n0,1\n1,0\n")
    for presses in (
        [],
        ["Examples"],
        ["Close", "Share", "Show the Python"],
        ["Close", "Class"],
        ["Start class experiment"],
    ):
        assert violations(reader.press(*presses)) == [], presses
    student = visit(url=reader.page.get_attribute("a[data-join]", "href"), size=(390, 844), color_scheme=scheme)
    assert violations(student.press("Success")) == []


@pytest.mark.parametrize("size", [(1920, 1080), (1366, 768), (390, 844)], ids=str)
def test_no_text_overlaps_or_is_clipped(visit, server, size):
    reader, faults = visit(size=size), []
    for link in [*(f"model={model.key}" for model in MODELS), *EXTREMES]:
        reader.go(f"{server.url}?{link}")
        for view in VIEWS:
            faults += [
                f"{link}&view={view}: {fault}" for fault in reader.choose(view=view).page.evaluate(LAYOUT_FAULTS)
            ]
    assert faults == [], "\n".join(faults)


def test_by_keyboard_alone(visit):
    reader = visit()
    keys = reader.page.keyboard

    def tab_to(selector):
        for _ in range(60):
            keys.press("Tab")
            if reader.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("[type=range][name=alpha]")
    keys.press("ArrowRight")
    assert reader.settle().slider("alpha").get_attribute("aria-valuetext") == "4.1"
    assert reader["prior.mean"] == pytest.approx(4.1 / 10.1)
    tab_to("[name=view][value=sequence]")
    keys.press("ArrowRight")
    keys.press("Enter")
    reader.settle()
    tab_to("[type=range][name=future]")
    keys.press("ArrowRight")
    assert reader.settle().box("future").input_value() == "2"
    tab_to(".hero summary")
    keys.press("Enter")
    keys.press("Tab")
    with reader.page.expect_download() as download:
        keys.press("Enter")
    assert download.value.suggested_filename.endswith(".png")


def test_reduced_motion_leaves_no_transitions(visit):
    moving = (
        "[...document.querySelectorAll('*')].filter((e) => parseFloat(getComputedStyle(e).transitionDuration)).length"
    )
    assert visit(reduced_motion="reduce").page.evaluate(moving) == 0
