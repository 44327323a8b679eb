"""Links are stored in slides, so what they mean may never change."""

import pytest

from modules.state.links import LONGEST_QUERY
from modules.views import VIEWS
from tests.pure import Page


def opened(link, *events):
    page = Page(link)
    for event in events:
        if "upload" in event:
            page.upload(event["upload"])
        elif "press" in event:
            page.press(event["press"])
        else:
            page.enter(**event["changes"])
    return page.numbers, page.address


@pytest.mark.parametrize(
    ("short", "full"),
    [
        (
            "?nonsense=1",
            "?tab=beta-bernoulli&view=update&alpha=4&beta=6&successes=15&trials=20&level=0.95&threshold=0.5",
        ),
        ("?tab=normal-normal", "?model=known-variance&prior_mean=180&prior_sd=15&sigma=20&mean=150&n=4&threshold=180"),
        ("?model=unknown-variance", "?model=unknown-variance&prior_mean=180&prior_n=2&sigma=20&prior_df=4&sd=24&n=4"),
        ("?model=ar", "?tab=normal-normal&model=ar&lags=2&prior_sd=2&prior_df=3&prior_mean=4.34&sigma=4.17"),
        ("?view=decide", "?view=decide&loss=squared&draws=10000&seed=1&forecast=0.5"),
        ("?data=1,0,1", "?source=summary&successes=2&trials=3&data=0,0"),
        ("?model=unknown-variance&prior_n=0&prior_df=0", "?model=unknown-variance&prior_n=0&prior_df=-1&sigma=0"),
    ],
)
def test_defaults_are_part_of_the_format(short, full):
    assert opened(short)[0] == opened(full)[0]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    ("link", "events"),
    [
        ("?example=gdp-falls", [{"changes": {"alpha": "3"}}]),
        ("?example=nile", [{"changes": {"transform": "difference"}}, {"changes": {"centred_on": "random-walk"}}]),
        ("?source=values", [{"changes": {"data": "toss\nH\nT\nH"}}, {"changes": {"success": "T"}}]),
        (
            "?tab=normal-normal&source=values",
            [{"changes": {"data": "1,5 2,5 4"}}, {"changes": {"notation": "precision"}}],
        ),
        ("?tab=normal-normal&source=values", [{"changes": {"data": "1,5"}}, {"changes": {"commas": "decimal"}}]),
        ("?model=unknown-variance&source=simulate&n=30", [{"press": "mystery"}]),
        ("?view=sequence&form=quantiles", [{"changes": {"p2": "0.8"}}, {"press": "add:Success"}, {"press": "back"}]),
    ],
)
def test_the_address_restores_every_number(link, events, view):
    numbers, address = opened(link, *events, {"changes": {"view": view}})
    assert opened(address) == (numbers, address)
    assert len(address) <= LONGEST_QUERY


def test_a_narrow_range_far_from_zero_is_named_in_full():
    link = "?tab=normal-normal&view=predict&from=123456789.121&to=123456789.124"
    assert "P(123,456,789.121 to 123,456,789.124)" in Page(link).html


def upload(*values):
    return {"upload": "\n".join(map(str, values)).encode()}


@pytest.mark.parametrize("model", ["known-variance", "unknown-variance"])
def test_a_followed_sigma_survives_a_reload_and_then_follows_new_data(model):
    link, first, second = f"?model={model}&prior_mean=4&prior_sd=9", upload(1, 2, 6), upload(100, 300, 900)
    numbers, address = opened(link, first)
    assert opened(address)[0] == pytest.approx(numbers)
    assert opened(address, second)[0] == opened(link, second)[0]
    assert opened(address, {"changes": {"sigma": "5"}}, second)[0] == opened(link + "&sigma=5", second)[0]


def test_a_bad_entry_does_not_drop_the_followed_sigma():
    address = Page("?tab=normal-normal&prior_mean=oops").upload(b"1\n3\n5").address
    assert "&sigma=2" in address
    assert "prior_mean=oops" in address


def test_a_link_that_asks_for_a_file_keeps_its_transform():
    series = upload(3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8)
    numbers, address = opened("?model=ar", series, {"changes": {"transform": "difference"}})
    assert opened(address, series)[0] == numbers


def test_a_drag_does_not_redraw_the_random_numbers():
    def simulated(alpha, seed=1):
        return opened(f"?view=decide&alpha={alpha}&seed={seed}&draws=500")[0]["decision.simulated_forecast"]

    path = [simulated(4 + step / 10) for step in range(10)]
    assert path == sorted(path)
    assert simulated(4) == path[0] != simulated(4, seed=2)
