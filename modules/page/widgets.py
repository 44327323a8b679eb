"""Controls as HTML. Their values are not in the markup, so a drag does not change it."""

import math
from functools import lru_cache
from html import escape

from modules.controls import Button, Choice, Control, Field, Note


def alert(name: str, message: str) -> str:
    return f'<p class="error" role="alert" id="{name}-error">{escape(message)}</p>' if message else ""


def invalid(name: str, message: str) -> str:
    return f' aria-invalid="true" aria-describedby="{name}-error"' if message else ""


def _field(field: Field, error: str) -> str:
    name, label, slider = field.name, escape(field.label), ""
    if field.slider:
        lower, upper, step, log, _ = field.slider
        if log:
            lower, upper, step = round(math.log10(lower), 2), round(math.log10(upper), 2), 0.01
        slider = (
            f'<input type="range" id="{name}-slider" name="{name}" aria-label="{label}" min="{lower}" max="{upper}"'
            f' step="{step}"{" data-log" * log}{" data-whole" * field.whole}>'
        )
    # A phone's decimal keypad has no minus sign.
    keys = ' inputmode="decimal"' if field.low >= 0 and math.inf not in field.also else ""
    return (
        f'<div class="field{" sliding" * bool(slider)}" id="{name}-field"><label for="{name}-box">{label}</label>'
        f'<input type="text" id="{name}-box" name="{name}" autocomplete="off" spellcheck="false" maxlength="400"'
        f"{keys}{invalid(name, error)}>{slider}{alert(name, error)}</div>"
    )


def _choice(choice: Choice, error: str) -> str:
    name, label = choice.name, escape(choice.label)
    if choice.style == "tick":
        body = f'<label class="tick"><input type="checkbox" name="{name}"{invalid(name, error)}>{label}</label>'
    elif choice.style == "buttons":
        body = f'<div class="segments" role="radiogroup" aria-label="{label}">'
        for value, text in choice.options:
            body += (
                f'<label><input type="radio" name="{name}" value="{escape(value)}"><span>{escape(text)}</span></label>'
            )
        body += "</div>"
    else:
        options = "".join(f'<option value="{escape(value)}">{escape(text)}</option>' for value, text in choice.options)
        body = (
            f'<label for="{name}-box">{label}</label>'
            f'<select id="{name}-box" name="{name}"{invalid(name, error)}>{options}</select>'
        )
    return f'<div class="field choice" id="{name}-field">{body}{alert(name, error)}</div>'


@lru_cache(maxsize=256)
def _entry(control: Field | Choice, error: str) -> str:
    return _field(control, error) if isinstance(control, Field) else _choice(control, error)


def button(name: str, label: str, unavailable: str = "") -> str:
    # aria-disabled, unlike disabled, keeps the keyboard's place when a button stops applying.
    state = f' aria-disabled="true" title="{escape(unavailable)}"' if unavailable else ""
    return f'<button type="button" id="{name}-button" data-press="{name}"{state}>{escape(label)}</button>'


def widget(control: Control, error: str = "") -> str:
    if isinstance(control, Button):
        return button(control.name, control.label, control.unavailable)
    if isinstance(control, Note):
        return alert(control.name, error) or f'<p class="note" id="{control.name}">{escape(control.label)}</p>'
    return _entry(control, error)
