"""What a student's phone shows."""

from htmltools import Tag, TagChild

from ..formatting import significant
from ..page.markup import alert, invalid, markup, native, tag
from ..state.addresses import values_parameters
from ..state.links import encode
from .record import Experiment
from .student import Receipt


def code_form(module: str, problem: str) -> str:
    box = native(
        "input", invalid(problem, f"{module}-code-error"), id=f"{module}-code-box", name="code",
        autocomplete="off", autocapitalize="characters", maxlength=20,
    )  # fmt: skip
    words = tag("h2", "Join a class experiment"), tag("label", "Code", for_=f"{module}-code-box")
    join = tag("button", "Join", class_="primary")
    return markup(tag("form", words, box, alert(problem, f"{module}-code-error"), join, data_join=f"{module}-join"))


def _number_entry(module: str, experiment: Experiment) -> list[Tag]:
    ends = ("from", experiment.low), ("up to", experiment.high)
    limits = " ".join(f"{words} {significant(end, 10)}" for words, end in ends if abs(end) < 1e15)
    box = native(
        "input", id=f"{module}-number", name="answer", autocomplete="off", maxlength=40,
        inputmode="decimal" if experiment.low >= 0 else None, aria_describedby=f"{module}-receipt",
    )  # fmt: skip
    label = tag("label", f"Your number, {limits}" if limits else "Your number", for_=f"{module}-number")
    return [label, box, tag("button", "Send", class_="primary")]


def _entry(module: str, experiment: Experiment, chosen: str) -> TagChild:
    if experiment.ended:
        return tag("p", "This experiment has ended.")
    if not experiment.round.open:
        return tag("p", "This round is closed.")
    if not experiment.outcomes:
        return _number_entry(module, experiment)
    labels = {value: experiment.written(value) for value in (1, 0)}
    return [
        tag(
            "button",
            label,
            type="button",
            class_="large",
            name="answer",
            value=value,
            aria_pressed=str(label == chosen).lower(),
        )
        for value, label in labels.items()
    ]


def ballot_html(module: str, experiment: Experiment, chosen: str) -> str:
    number = len(experiment.rounds)
    question = experiment.question or ("What did you get?" if experiment.outcomes else "What did you measure?")
    parts = tag("p", f"Round {number}", class_="note"), tag("h2", question), _entry(module, experiment, chosen)
    return markup(tag("form", parts, id=f"{module}-round-{number}", data_answer=f"{module}-answer", data_round=number))


def _status(receipt: Receipt, *, is_open: bool) -> str:
    if receipt.state == "waiting":
        return f"Waiting for your lecturer’s page: {receipt.answer}. Keep this page open, and it will be handed in."
    if receipt.state == "struck":
        words = f"Your lecturer struck out {receipt.answer}, so it is left out of the result."
        return f"{words} You can send another answer." if is_open else words
    if receipt.state == "received":
        return f"✓ Received: {receipt.answer}. You can change it." if is_open else f"✓ Received: {receipt.answer}."
    return "You have not answered yet." if is_open else ""


def _pooled_link(code: str, experiment: Experiment) -> str:
    """Once the experiment has ended the link holds the answers themselves, and so outlasts it."""
    values = experiment.revealed.values
    if not experiment.ended or values is None:
        return f"?pooled={code}"
    return encode({"tab": experiment.tab, **experiment.model, **values_parameters(values)})


def explore_link(code: str, experiment: Experiment, receipt: Receipt) -> str:
    offered = not experiment.round.hidden and (receipt.state != "none" or not experiment.round.open)
    return _pooled_link(code, experiment) if offered else ""


def receipt_html(receipt: Receipt, link: str, *, is_open: bool) -> str:
    words = "Explore the class’s data with a prior of your own"
    explore = tag("a", words, href=link, target="_blank", data_explore=True) if link else None
    return markup(alert(receipt.refusal), tag("p", _status(receipt, is_open=is_open)), explore)
