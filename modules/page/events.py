"""What the browser may say, checked before anything acts on it."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from modules.charts.labels import Size
from modules.page.regions import Screen
from modules.state.links import MOST_PARAMETERS

#: The browser sends longer text as a file.
LONGEST_TEXT = 200_000
MOST_ENTRIES = 3 * MOST_PARAMETERS

Name = Annotated[str, Field(max_length=300)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Ems = Annotated[float, Field(ge=5, le=200)]


class Event(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int = 0
    #: The first event of a connection: it brings the state, or else the link.
    opening: bool = False
    link: Text = ""
    state: dict[Name, Text] = Field(default_factory=dict, max_length=MOST_ENTRIES)
    base: Annotated[str, Field(max_length=2000)] = ""
    sizes: tuple[tuple[Ems, Ems], tuple[Ems, Ems], tuple[Ems, Ems]] | None = None
    changes: dict[Name, Text | None] = Field(default_factory=dict, max_length=10)
    drag: bool = False
    press: Name = ""
    export: Name = ""
    chart: Name = ""
    upload: Name = ""
    size: int = 0
    pasted: bool = False
    #: The tab whose file is being sent again after a lost connection.
    restore: Name = ""
    #: Left for the class experiment to read.
    experiment: dict[str, object] = Field(default_factory=dict)

    @property
    def screen(self) -> Screen | None:
        return Screen(*(Size(*size) for size in self.sizes)) if self.sizes else None
