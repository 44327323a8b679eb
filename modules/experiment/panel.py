"""What the lecturer sees: the form that starts an experiment, and the panel that steers it."""

from html import escape
from urllib.parse import urlsplit

from modules.classroom import qr_svg
from modules.experiment.record import Experiment
from modules.experiment.registry import Running
from modules.formatting import counted
from modules.page.widgets import alert

_MOST_LISTED = 12


def start_form(*, outcomes: bool, problem: str) -> str:
    def box(name: str, label: str, most: int, hint: str = "") -> str:
        return f'<label>{label}<input name="{name}" maxlength="{most}" placeholder="{hint}" autocomplete="off"></label>'

    pair = (
        box("success", "First button", 40, "Success") + box("failure", "Second button", 40, "Failure")
        if outcomes
        else box("low", "Lowest plausible value", 40) + box("high", "Highest plausible value", 40)
    )
    return (
        f'<form data-experiment="start" id="start-{outcomes}"><p>Everyone answers on their phone, '
        "and the answers become this tab’s data.</p>"
        f'{box("question", "Question (optional)", 200)}<div class="pair">{pair}</div>'
        '<label class="tick"><input type="checkbox" name="hidden">Hide the result until I reveal it</label>'
        f'{alert("start", problem)}<button class="primary">Start class experiment</button></form>'
    )


def _action(action: str, label: str, value: str = "", key: str = "") -> str:
    return (
        f'<button type="button" id="class-{key or action}" data-experiment="{action}" '
        f'value="{escape(value)}">{label}</button>'
    )


def _answers(experiment: Experiment) -> str:
    """The lowest and highest values, which is where a wild one will be, and any that are struck out."""
    current = experiment.round
    standing = [voter for voter in current.answers if voter not in current.struck]
    if not experiment.outcomes:
        standing.sort(key=current.answers.__getitem__)
    half = _MOST_LISTED // 2
    shown = standing if len(standing) <= _MOST_LISTED else standing[:half] + standing[-half:]
    chips = ""
    for voter in [*shown, *(voter for voter in current.answers if voter in current.struck)]:
        text, struck = escape(experiment.written(current.answers[voter])), voter in current.struck
        label = (
            f'<span class="spoken">{"Restore" if struck else "Strike out"} </span>'
            f"{f'<s>{text}</s>' if struck else text}"
        )
        chips += _action("restore" if struck else "strike", label, voter, escape(voter))
    which = "the first and latest" if experiment.outcomes else "the lowest and highest"
    note = "Press an answer to strike it out." + f" These are {which}." * (len(standing) > _MOST_LISTED)
    return (
        f'<details id="class-answers"><summary>Strike out an answer</summary><p class="note">{note}</p>'
        f'<div class="buttons">{chips}</div></details>'
    )


ENDED = f'<p class="note">The experiment has ended.</p>{_action("download", "Download answers")}'


def banner(experiment: Experiment) -> str:
    key = f" “{experiment.success}” counts as a success." * (experiment.outcomes and experiment.success != "Success")
    hidden = " The answers are hidden, so this is the prior alone." * experiment.round.hidden
    question = escape(experiment.question or "Class experiment.")
    return f'<section class="story"><p><b>{question}</b>{escape(key)}{hidden}</p></section>'


def invitation(running: Running, base: str) -> str:
    link = f"{base}?join={running.code}"
    return (
        f"<h2>{escape(running.experiment.question or 'Class experiment')}</h2>{qr_svg(link)}"
        f'<p class="code">{running.code}</p><p class="address">{escape(link)}</p>'
    )


def control_panel(running: Running, base: str, problem: str) -> str:
    experiment, current = running.experiment, running.experiment.round
    link = f"{base}?join={running.code}"
    status = (
        f'Round {len(experiment.rounds)}: <b><data data-name="class.answers" value="{len(current.answers)}">'
        f"{counted(len(current.answers), 'answer')}</data></b>"
    )
    status += (
        f", {len(current.struck)} struck out" * bool(current.struck)
        + ", hidden" * current.hidden
        + ", closed" * (not current.open)
    )
    alone = urlsplit(base).hostname in ("127.0.0.1", "localhost")
    buttons = [
        _action("reveal", "Reveal", key="shown") if current.hidden else _action("hide", "Hide result", key="shown"),
        _action("close", "Close round", key="open") if current.open else _action("reopen", "Reopen round", key="open"),
        _action("round", "New round", str(len(experiment.rounds) + 1)),
        _action("download", "Download answers"),
        _action("end", "End experiment"),
    ]
    return (
        '<div class="joining">'
        f'<button type="button" popovertarget="invitation" aria-label="Enlarge the QR code">{qr_svg(link)}</button>'
        f'<div><p class="code">{running.code}</p><a data-join href="{escape(link)}" target="_blank">'
        f"{escape(link.partition('://')[2])}</a></div></div>"
        + '<p class="note">Only this computer can open that link. For phones, start with --classroom.</p>' * alone
        + f'<p role="status">{status}.</p>{alert("class", problem)}<div class="buttons">{"".join(buttons)}</div>'
        + (_answers(experiment) if current.answers and not current.hidden else "")
    )
