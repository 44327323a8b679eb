"""One open page: its state, and the reply to each event.

The browser holds a copy of the state and sends it back after a lost connection. An event is then
applied to the same state that it first met, so repeating it is harmless.
"""

import time
from collections.abc import Mapping
from dataclasses import replace

from bayes_core import Data
from modules.charts.frames import Frames, Hold
from modules.controls import Button, Field, Slider
from modules.entries import changed
from modules.page.data_entry import data_entry
from modules.page.events import MOST_ENTRIES, Event
from modules.page.regions import Screen, regions
from modules.page.sharing import share
from modules.page.widgets import alert
from modules.reading.result import CHOICES, MOST_BYTES, TOO_LARGE
from modules.state import edits, links
from modules.state.dataset import File, Reader
from modules.state.resolve import Outcome, model_of, resolve

Reply = dict[str, object]
#: The whole state must fit in one message after a reconnection.
_MOST_CHARACTERS = 600_000


def difference(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str | None]:
    return {name: new.get(name) for name in old.keys() | new.keys() if old.get(name) != new.get(name)}


class Explorer:
    def __init__(self) -> None:
        self.reader = Reader()
        #: A file that has arrived and not yet been accepted.
        self.incoming: bytes | None = None
        #: Data from outside the page, such as a class's answers, and the tab that they are for.
        self.supplied: tuple[str, Data] | None = None
        self.state: dict[str, str] = {}
        self.base = ""
        #: The processor time of the latest reply.
        self.seconds = 0.0
        self.outcome: Outcome | None = None
        self._screen = Screen()
        self._messages: list[str] = []
        self._upload_problem = ""
        self._sent: dict[str, dict[str, str]] = {"state": {}, "shown": {}, "regions": {}}

    def is_small_step(self, event: Event) -> bool:
        """Whether the event moves a slider within its range, and so costs about what the last one did."""
        controls = self.outcome.ask.controls if self.outcome else {}
        for name, text in event.changes.items():
            control = controls.get(name)
            if not (isinstance(control, Field) and control.slider and text):
                return False
            try:
                if not control.slider.lower <= float(text) <= control.slider.upper:
                    return False
            except ValueError:
                return False
        return event.drag and bool(event.changes) and not (event.export or event.upload or event.opening)

    def handle(self, event: Event) -> Reply:
        started = time.thread_time()
        self._screen, self.base = event.screen or self._screen, event.base or self.base
        if event.restore:
            if file := self._take_file(event):
                self.reader.files[model_of({"tab": event.restore}).tab.key] = file
            return {}
        if self.outcome and event.export:
            return share(event.export, event.chart, self.outcome, self.base)
        reply: Reply = {"accepted": self._accept(event)} if event.upload else {}
        hold: Hold = "fit" if event.upload else "drag"
        if event.opening:
            self.state, self._messages = (event.state, []) if event.state else links.from_link(event.link)
            self.state["tab"] = model_of(self.state).tab.key
        elif self.outcome and (event.changes or event.press):
            hold = self._edit(self.outcome, event)
        self.outcome = self._resolve(hold if self.outcome else "fit", next(iter(event.changes), "") * event.drag)
        reply |= self._render(self.outcome)
        self.seconds = time.thread_time() - started
        return reply

    def _edit(self, last: Outcome, event: Event) -> Hold:
        self._messages, self._upload_problem = [], ""
        state = edits.press(last, event.press) if event.press else edits.edit(last, event.changes)
        if len(state) > MOST_ENTRIES or sum(map(len, state.values())) > _MOST_CHARACTERS:
            self._messages = ["The page cannot hold any more text. Clear some values, or put them in a file."]
        else:
            self.state = state
        pressed = last.ask.controls.get(event.press)
        stepping = isinstance(pressed, Button) and pressed.section == "question" and not pressed.undoable
        return "drag" if event.drag or stepping else "fit"

    def blank(self, message: str) -> Reply:
        """Take the results off the page, so that none passes for current."""
        reply: Reply = {}
        shown: dict[str, str | None] = {}
        if self.outcome is None or not self._sent["regions"]:  # There must be controls to carry on from.
            self.state = {"tab": model_of(self.state).tab.key}
            self.outcome = resolve(self.state)
            reply, shown = self._render(self.outcome), dict(self._sent["regions"])
            del reply["link"]
        cleared = {"answer": alert("page", message), "notices": "", "hero": "", "side": "", "more": ""}
        self._sent["regions"] = self._sent["regions"] | cleared
        return reply | {"regions": shown | cleared}

    def _take_file(self, event: Event) -> File | None:
        content, self.incoming = self.incoming, None
        if content is None:
            return None
        return File(event.upload, content.decode(errors="replace") if event.pasted else content)

    def _accept(self, event: Event) -> bool:
        file = self._take_file(event)
        if file is None:
            problem = (
                TOO_LARGE
                if event.size > MOST_BYTES
                else "It did not arrive. The server may be full, or take only smaller files."
            )
        else:
            state = changed(self.state, {**dict.fromkeys([*CHOICES, "example", "step"]), "source": "file"})
            if self.state.get("source") == "file" and state["tab"] not in self.reader.files:
                state = changed(state, {"transform": self.state.get("transform")})  # The link was waiting for it.
            reading = self.reader.read(file.content, model_of(state).kind, state)
            # A problem that one of the choosers can solve is no reason to turn the file away.
            solvable = any(not offer.chosen for offer in reading.offers.values()) or any(
                len(reading.offers[name].options) > 1 for name in ("sheet", "column") if name in reading.offers
            )
            if not reading.problem or solvable:
                self.state, self.reader.files[state["tab"]], self._upload_problem = state, file, ""
                return True
            problem = reading.problem
            self.reader.forget()
        self._upload_problem = f"{event.upload} was not used. {problem}"
        return False

    def _resolve(self, hold: Hold, dragged: str = "") -> Outcome:
        frames = Frames(self.outcome.scenario.frames.used if self.outcome else {}, hold)
        if self.state.get("lock") == "1":
            frames = Frames(links.parse_frames(self.state.get("frames", "")), "lock")
        supplied = self.supplied[1] if self.supplied and self.supplied[0] == self.state["tab"] else None
        outcome = resolve(self.state, self.reader, frames, dragged=dragged, supplied=supplied)
        if self.state.get("lock") == "1" and outcome.report:
            outcome.ask.amend({"frames": links.frames_text(frames.used)})
        self.state = outcome.ask.state
        self._steady_sliders(outcome, dragging=bool(dragged))
        return outcome

    def _steady_sliders(self, outcome: Outcome, *, dragging: bool) -> None:
        """A slider keeps its range during a drag, and afterwards while the range still suits."""
        earlier = self.outcome.ask.controls if self.outcome else {}
        for name, control in outcome.ask.controls.items():
            old = earlier.get(name)
            if not (isinstance(control, Field) and isinstance(old, Field) and control.slider and old.slider):
                continue
            if (
                control.slider.adaptive
                and control.slider != old.slider
                and (dragging or _suits(old.slider, control.slider, outcome.ask.peek(control)))
            ):
                outcome.ask.controls[name] = replace(control, slider=old.slider)

    def _render(self, outcome: Outcome) -> Reply:
        file_name = self.reader.files.get(self.state["tab"], File("", "")).name
        entry = data_entry(outcome, file_name, self._upload_problem)
        now = {
            "state": self.state,
            "shown": outcome.ask.shown,
            "regions": regions(outcome, self._screen, entry, self._messages),
        }
        reply: Reply = {part: difference(self._sent[part], now[part]) for part in now}
        self._sent = now
        page = {"tab": outcome.scenario.model.tab.key, "view": outcome.view}
        page |= {
            "mode": "present" * (self.state.get("mode") == "present"),
            "embed": "1" * (self.state.get("embed") == "1"),
        }
        return reply | {"link": links.address(outcome), "page": page}


def _suits(old: Slider, new: Slider, value: float) -> bool:
    return (
        old.log == new.log
        and old.lower <= value <= old.upper
        and 0.3 < (old.upper - old.lower) / (new.upper - new.lower) < 3
    )
