"""Joins an experiment to an explorer page, which sees only a supply of data."""

from urllib.parse import parse_qsl, urlencode

from modules.experiment import panel
from modules.experiment.lecturer import Lecturer, answers_csv
from modules.experiment.registry import Registry, Wake
from modules.experiment.student import tidy_code
from modules.page.events import Event
from modules.page.explorer import Explorer, Reply
from modules.page.sharing import download_reply
from modules.page.widgets import alert
from modules.reading.result import CHOICES
from modules.state.resolve import model_of
from modules.views.adding import values_text


class Hosting:
    def __init__(self, registry: Registry, wake: Wake) -> None:
        self._registry, self._lecturer = registry, Lecturer(registry, wake)
        self._message = ""

    def before(self, event: Event, explorer: Explorer) -> tuple[Event, Reply]:
        """Act on the experiment's part of an event. Returns the rest, and additions to the reply."""
        lecturer, extra = self._lecturer, Reply()
        earlier, action = lecturer.running, event.experiment.get("do")
        if event.id and not event.opening and (event.changes or event.press or action):
            self._message = ""
        lecturer.handle(event.experiment, model_of(explorer.state))
        running = lecturer.running
        if event.opening:
            event = self._opening(event)
        if running and running is not earlier and not event.opening:
            event = event.model_copy(update={"changes": {"class": running.code, "example": None, "step": None}})
        if earlier and not running:
            # The answers stay on the page as typed values.
            answered = [each.data for each in earlier.experiment.rounds if each.data.n]
            changes: dict[str, str | None] = {"tab": earlier.experiment.tab, "class": None}
            if answered and (values := answered[-1].values) is not None:
                changes |= {**dict.fromkeys(CHOICES), "source": "values", "data": values_text(values), "example": None}
            event, extra["forget"] = event.model_copy(update={"changes": changes}), earlier.code
        if running and not event.drag:
            copy = running.experiment.model_dump(mode="json")
            extra["keep"] = {"code": running.code, "secret": running.secret, "experiment": copy}
        if action == "download" and (experiment := running.experiment if running else lecturer.ended):
            extra |= download_reply(answers_csv(experiment))
        if running and event.press.startswith("example:") and explorer.state["tab"] == running.experiment.tab:
            lecturer.problem = "This tab’s data are the class’s answers. End the experiment to open an example here."
            event = event.model_copy(update={"press": ""})
        explorer.supplied = lecturer.supplied
        return event, extra

    def _opening(self, event: Event) -> Event:
        link = dict(parse_qsl(event.link.removeprefix("?")))
        if "class" in link and self._lecturer.running is None:
            self._message = (
                self._lecturer.problem
                or "That experiment has ended, or is run from another browser. To answer it, choose Class, then Join."
            )
        if "pooled" not in link or event.state:
            return event
        running = self._registry.find(tidy_code(link.pop("pooled")))
        if running is None or running.experiment.round.hidden:
            self._message = "The class’s data are not available: they are still hidden, or the experiment has ended."
        elif (values := running.experiment.round.data.values) is not None:
            link |= {"tab": running.experiment.tab, "data": values_text(values)}
        return event.model_copy(update={"link": "?" + urlencode(link)})

    def regions(self, explorer: Explorer, base: str) -> dict[str, str]:
        running, problem = self._lecturer.running, self._lecturer.problem
        if running is None:
            form = panel.start_form(outcomes=model_of(explorer.state).kind == "outcomes", problem=problem)
            after = panel.ENDED * bool(self._lecturer.ended) + alert("class", self._message)
            return {"class-start": form, "class-panel": after, "class-invitation": "", "class-banner": ""}
        return {
            "class-start": "<p>An experiment is running. Its controls are beside the chart.</p>",
            "class-panel": panel.control_panel(running, base, problem),
            "class-invitation": panel.invitation(running, base),
            "class-banner": panel.banner(running.experiment) * (explorer.state["tab"] == running.experiment.tab),
        }
