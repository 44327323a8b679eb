"""Read controls from the page's state, keeping a record of which were asked for and what was wrong."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bayes_core import Undefined
from modules.controls import Button, Changes, Choice, Control, Field, Note, Slider
from modules.formatting import entry
from modules.reading.result import quote

#: A computed value is kept in full, but its box shows only what can be read.
_LONGEST_SHOWN = 14


@dataclass(frozen=True)
class Form:
    """Another way to enter some fields, such as a variance for a standard deviation.

    `write` turns the usual fields' values into this form's, and `read` turns them back.
    The `kept` fields are settings of the form itself, which the usual fields do not determine.
    """

    fields: Sequence[Field]
    write: Callable[..., Sequence[float]]
    read: Callable[..., Sequence[float]]
    kept: tuple[str, ...] = ()


def changed(state: Mapping[str, str], changes: Changes) -> dict[str, str]:
    return {name: text for name, text in {**state, **changes}.items() if text is not None}


class Entries:
    """Asking for a control puts it on the page and returns its value.

    A bad entry records its message and yields the default, so that every other control is still
    built. Results are withheld while there is any message.
    """

    def __init__(self, state: Mapping[str, str], dragged: str = "") -> None:
        self.state, self.dragged = dict(state), dragged
        self.controls: dict[str, Control] = {}
        self.shown: dict[str, str] = {}
        self.values: dict[str, float | str] = {}
        self.errors: dict[str, str] = {}
        #: For each form on the page, its fields' values in full.
        self.forms: list[dict[str, str]] = []

    def add(self, control: Button | Note) -> None:
        self.controls[control.name] = control

    def peek(self, field: Field) -> float:
        """The value, without putting the control on the page."""
        try:
            return field.parse(self.state[field.name]) if field.name in self.state else field.default
        except ValueError:
            return field.default

    def number(self, field: Field, slider: Slider | None = None) -> float:
        if self.controls.get(field.name, field).section == field.section:  # A control keeps its first place.
            self.controls[field.name] = replace(field, slider=slider) if slider else field
        text = self.state.get(field.name)
        self.shown[field.name] = entry(field.default, 6) if text is None else text
        try:
            value = field.default if text is None else field.parse(text)
        except ValueError as problem:
            self.errors[field.name], value = str(problem), field.default
        else:
            if len(text or "") > _LONGEST_SHOWN:
                self.shown[field.name] = entry(value, 8)
        self.values[field.name] = value
        return value

    def count(self, field: Field, slider: Slider | None = None) -> int:
        return int(self.number(field, slider))

    def choice(self, choice: Choice) -> str:
        self.controls[choice.name] = choice
        default = choice.options[0][0] if choice.default is None else choice.default
        chosen = self.shown[choice.name] = self.state.get(choice.name, default)
        if chosen != default and all(chosen != value for value, _ in choice.options):
            self.errors[choice.name] = f"{quote(chosen)} is not on offer here. Choose one of these."
            return default
        self.values[choice.name] = chosen
        return chosen

    def ticked(self, choice: Choice) -> bool:
        return self.choice(choice) == "1"

    def amend(self, changes: Changes) -> None:
        """Rewrite the state, as when successes follow trials down."""
        self.state = changed(self.state, changes)
        self.shown.update({name: text for name, text in changes.items() if text is not None})

    def through(self, form: Form | None, *fields: Field) -> Sequence[float]:
        """The fields' values, entered through a form if one is given and can express them."""
        stored = Entries(self.state)
        values = [stored.number(field) for field in fields]
        try:
            written = form.write(*values) if form and not stored.errors else None
        except Undefined:
            written = None
        if form is None or written is None:
            if form and not stored.errors:
                self.add(Note("form-note", "This prior cannot be written in that form.", fields[0].section))
            return [self.number(field) for field in fields]
        names = [field.name for field in form.fields]
        typed = [self.number(replace(field, default=value)) for field, value in zip(form.fields, written, strict=True)]
        self.forms.append({name: self.state.get(name, entry(value)) for name, value in zip(names, typed, strict=True)})
        edited = [name for name in names if name in self.state and name not in form.kept]
        if not edited or self.errors.keys() & names:
            return values
        try:
            values = [_check_derived(field, value) for field, value in zip(fields, form.read(*typed), strict=True)]
        except ValueError as problem:
            self.errors[names[-1]] = str(problem)
            return values
        # The usual fields stay the one record of the prior; the form is only a way in.
        self.shown.update({name: entry(value, 6) for name, value in zip(names, typed, strict=True)})
        self.amend(dict.fromkeys(edited))
        self.amend({field.name: entry(value) for field, value in zip(fields, values, strict=True)})
        return values


def _check_derived(field: Field, value: float) -> float:
    try:
        return field.check(float(entry(value, 13)))
    except ValueError as problem:
        raise ValueError(f"That gives a value for “{field.label}” that cannot be used. {problem}") from None
