"""The box or file chooser for data, and the account of what was read."""

import textwrap
from html import escape

from modules.controls import Choice
from modules.formatting import counted
from modules.page.widgets import alert, invalid, widget
from modules.reading.result import CHOICES, MOST_BYTES, Reading
from modules.state.resolve import Outcome


def _choosers(reading: Reading) -> str:
    html = ""
    for name, label in CHOICES.items():
        if offer := reading.offers.get(name):
            options = {} if offer.chosen else {"": "Choose…"}
            html += widget(Choice(name, label, tuple({**options, **offer.options}.items()), "data"))
    return html


def _account(reading: Reading) -> str:
    if not reading.data or reading.data.n == 0:
        return ""
    first = textwrap.shorten(", ".join([*reading.first, "…"][: reading.data.n]), 48, placeholder=" …")
    left_out = [f"{reading.missing:,} missing"] * bool(reading.missing)
    left_out += [f"{count:,} as {reason}" for reason, count in reading.left_out.items()]
    lines = [f"Left out: {'; '.join(left_out)}." if left_out else "None left out.", *reading.notes]
    return (
        f'<p class="account" id="account"><b>{counted(reading.data.n, "value")} used:</b> {escape(first)}<br>'
        f"{escape(' '.join(lines))}</p>"
    )


def data_entry(outcome: Outcome, file_name: str, upload_problem: str) -> str:
    model, dataset, error = outcome.scenario.model, outcome.dataset, outcome.ask.errors.get("data", "")
    html = ""
    if dataset.source == "values":
        sample = "HHTH, or 1 0 1, or yes no" if model.kind == "outcomes" else "4.2 5.1 3.9, or a spreadsheet column"
        stock = model.default_name if "data" not in outcome.ask.state else ""
        html = (
            '<div class="field wide" id="data-field"><label for="data-box">'
            f"{escape(stock or 'Type or paste values')}</label>"
            f'<textarea id="data-box" name="data" rows="3" spellcheck="false"'
            f' placeholder="{sample}"{invalid("data", error)}></textarea></div>'
        )
    elif dataset.source == "file":
        html = (
            '<div class="field wide" id="file-field"><label class="chooser">'
            '<input type="file" name="file" accept=".csv,.tsv,.txt,.dat,.xlsx" '
            f'data-most="{MOST_BYTES}"{invalid("data", error)}>'
            "<b>Choose a file</b><span>"
            f"{escape(file_name or 'CSV, TSV, text or xlsx, up to 10 MB')}</span></label></div>"
        )
    html += alert("upload", upload_problem) + alert("data", error)
    return html + (_choosers(dataset.reading) + _account(dataset.reading) if dataset.reading else "")
