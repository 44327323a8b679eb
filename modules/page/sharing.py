"""Answers to the Share menu and the charts' Save buttons."""

import base64
from html import escape

from bayes_core import Undefined
from modules.charts.figure import FORMATS, to_file
from modules.export.figures import captioned
from modules.export.script import python_script
from modules.export.tables import Download, numbers_csv, values_csv
from modules.state.links import LONGEST_LINK, address, link_with_data, summary_link
from modules.state.resolve import Outcome


def download_reply(download: Download) -> dict[str, object]:
    content = base64.b64encode(download.content).decode()
    return {"download": {"name": download.name, "type": download.media_type, "content": content}}


def _shown(words: str, text: str = "", extra: str = "") -> dict[str, object]:
    block = (
        f'<pre tabindex="0" role="group" aria-label="Text to copy"><code>{escape(text)}</code></pre>' if text else ""
    )
    return {"shared": f"<p>{words}</p>{block}{extra}", "copy": text}


def _link(kind: str, outcome: Outcome, base: str) -> dict[str, object]:
    if kind == "link":
        private = " It holds a summary of your data, not the values." * (outcome.dataset.source == "file")
        return _shown(f"This link restores the page.{private}", base + address(outcome))
    if kind == "embed":
        frame = (
            f'<iframe src="{escape(base + address(outcome))}&amp;embed=1" title="Bayes '
            'Explorer" width="100%" height="680"></iframe>'
        )
        return _shown("Paste this into a course page.", frame)
    if kind == "data-link" and len(link := link_with_data(outcome)) <= LONGEST_LINK:
        return _shown("Anyone with this link can read the data.", base + link)
    try:
        summary = base + summary_link(outcome)
    except Undefined as reason:
        return _shown(f"These data are too long for a link. {reason} Share the file instead.")
    if kind == "summary-link":
        return _shown("This link holds the summary, which gives the same posterior.", summary)
    offer = '<button type="button" data-export="summary-link">Copy link with the summary</button>'
    return _shown("These data are too long for a link. Their summary gives the same posterior.", extra=offer)


def share(kind: str, chart: str, outcome: Outcome, base: str) -> dict[str, object]:
    if kind in ("link", "embed", "data-link", "summary-link"):
        return _link(kind, outcome, base)
    report = outcome.report
    if report is None:
        return _shown(escape(outcome.problem))
    if kind in FORMATS and chart in report.charts:
        name = f"{outcome.scenario.model.key}-{chart}.{kind}"
        return download_reply(Download(name, FORMATS[kind], to_file(captioned(report.charts[chart], outcome), kind)))
    if kind == "python":
        return _shown("Run this wherever Bayes Explorer is installed.", python_script(outcome, report))
    if kind == "values" and outcome.dataset.data.values is None:
        return _shown("These data are a summary, so there are no values to save.")
    return download_reply(values_csv(outcome) if kind == "values" else numbers_csv(outcome, report))
