"""Lay an outcome out as the page's regions. Only those that changed are sent."""

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from typing import NamedTuple

from modules.charts.labels import Size
from modules.controls import Button, Section
from modules.entries import Entries
from modules.page.panels import Writer
from modules.page.widgets import button, widget
from modules.report import Panel, Prose, Shares, Table, Working
from modules.state.resolve import Outcome
from modules.tabs import EXAMPLES, TABS
from modules.views import VIEWS


class Screen(NamedTuple):
    """The plotting areas that the browser measured: the two on the first screen, and any below."""

    hero: Size = Size(36, 19)
    side: Size = Size(20, 19)
    more: Size = Size(27, 15)


def _tabs(name: str, label: str, titles: Iterable[tuple[str, str]], current: str) -> str:
    buttons = "".join(
        f'<button type="button" role="tab" id="{name}-{key}" name="{name}" value="{key}"'
        f' aria-selected="{str(key == current).lower()}">{title}</button>'
        for key, title in titles
    )
    return f'<div role="tablist" aria-label="{label}">{buttons}</div>'


@cache
def _navigation(tab: str, view: str) -> dict[str, str]:
    examples = "".join(
        f'<li><a href="?example={key}" data-press="example:{key}"><b>{escape(example.title)}</b>'
        f"<span>{escape(example.question)}</span></a></li>"
        for key, (model, example) in EXAMPLES.items()
        if model.tab.key == tab
    )
    views = _tabs("view", "View", ((key, each.title) for key, each in VIEWS.items()), view)
    return {
        "tabs": _tabs("tab", "Model family", TABS.values(), tab),
        "views": f'{views}<p class="hint">{VIEWS[view].hint}</p>',
        "example-list": examples,
    }


def _section(ask: Entries, section: Section) -> str:
    """Neighbouring buttons share a row."""
    html, in_row = "", False
    for name, control in ask.controls.items():
        if control.section == section or (control.section == "hidden" and section == "question" and name in ask.errors):
            if isinstance(control, Button) != in_row:
                in_row = not in_row
                html += f'<div class="buttons" id="{name}-row">' if in_row else "</div>"
            html += widget(control, ask.errors.get(name, ""))
    return html + "</div>" * in_row


def _story(key: str) -> str:
    example = EXAMPLES[key][1]
    return (
        f'<section class="story"><p><b>{escape(example.title)}.</b> <span>{escape(example.story)}</span> '
        f"<em>{escape(example.question)}</em> <small>Source: {escape(example.source)}</small></p>"
        '<button type="button" name="example" value="" aria-label="Close the story">×</button></section>'
    )


def _height(panel: Panel) -> float:
    """Roughly, in ems."""
    if isinstance(panel, Table):
        return 6 + 2 * len(panel.rows) + 2 * bool(panel.note)
    if isinstance(panel, Working):
        return 4 + 6 * len(panel.steps) * (not panel.folded)
    return 9 if isinstance(panel, (Shares, Prose)) else 23


def _two_columns(panels: Sequence[Panel]) -> list[Sequence[Panel]]:
    """CSS columns would balance them too, but at 10 ms of layout for every frame of a drag."""
    heights = [_height(panel) for panel in panels]
    split = min(range(1, len(panels) + 1), key=lambda at: abs(sum(heights[:at]) - sum(heights[at:])), default=0)
    return [panels[:split], panels[split:]]


def regions(outcome: Outcome, screen: Screen, data_entry: str, messages: Sequence[str]) -> dict[str, str]:
    ask, report, writer = outcome.ask, outcome.report, Writer()
    example = ask.state.get("example", "")
    html = {
        **_navigation(outcome.scenario.model.tab.key, outcome.view),
        "undo": button("undo", "Undo") if "_undo" in ask.state else "",
        "model-controls": _section(ask, "model"),
        "prior-form": _section(ask, "form"),
        "prior-controls": _section(ask, "prior"),
        "data-controls": _section(ask, "source") + data_entry + _section(ask, "data"),
        "questions": _section(ask, "question"),
        "story": "".join(f'<p class="error" role="alert">{escape(message)}</p>' for message in messages)
        + (_story(example) if example in EXAMPLES else ""),
    }
    if report is None:
        waiting = '<section class="card blank"><p>The chart returns when there is an answer to draw.</p></section>'
        answer = f"<span{'' if ask.errors else ' role=alert'}>{escape(outcome.problem)}</span>"
        return html | {"answer": answer, "notices": "", "hero": waiting, "side": "", "more": ""}
    # A table alone would leave most of the place beside the main chart empty.
    fold = 3 if isinstance(report.panels[1], Table) else 2
    return html | {
        "answer": writer.text(report.answer),
        "notices": f"<p>{escape(' '.join(report.notices))}</p>" if report.notices else "",
        "hero": writer.panel(report.panels[0], screen.hero),
        "side": "".join([writer.panel(panel, screen.side) for panel in report.panels[1:fold]]),
        "more": "".join(
            f"<div>{''.join([writer.panel(panel, screen.more) for panel in column])}</div>"
            for column in _two_columns(report.panels[fold:])
        ),
    }
