"""A file's table as it was read, so that the reader can point at what to use."""

from collections.abc import Iterator

from htmltools import Tag

from ..controls import TableView
from ..formatting import counted
from ..reading.result import HEADING, USED, Preview, PreviewColumn
from .markup import sender, tag


def _column_head(module: str, column: PreviewColumn, *, choosable: bool) -> Tag:
    pressed = {"aria-pressed": str(column.used).lower()}
    button = sender(column.name, f"{module}-press", f"column:{column.position}", dict(pressed))
    return tag("th", button if choosable else column.name, scope="col")


def _rows(preview: Preview) -> Iterator[Tag]:
    for number, role, cells, more in preview.rows:
        style = role if role in (HEADING, USED) else "aside"
        marked = [
            tag("td", cell, class_="chosen" if column.used else None)
            for column, cell in zip(preview.columns, cells, strict=True)
        ]
        use = f"Set aside: {role}" if style == "aside" else role.capitalize()
        yield tag(
            "tr", tag("th", f"{number:,}", scope="row"), tag("td", use, class_="use"), marked, class_=f"is-{style}"
        )
        if more:
            rest = tag("td", f"⋮ {counted(more, 'more row')}", colspan=len(cells) + 2)
            yield tag("tr", rest, class_="is-aside")


def table_view(module: str, view: TableView) -> Tag:
    preview = view.preview
    heads = [_column_head(module, column, choosable=view.choosable) for column in preview.columns]
    head = tag("tr", tag("th", "Row", scope="col"), tag("th", "Use", scope="col"), heads)
    table = tag("table", tag("thead", head), tag("tbody", list(_rows(preview))))
    return tag(
        "div",
        tag("p", view.problem or view.account, class_="doubt" if view.problem else "note outcome", aria_live="polite"),
        tag("div", table, class_="sheet", tabindex=0, role="region", aria_label="The table’s rows"),
        tag("p", preview.note, class_="note"),
        id=f"{module}-{view.name}",
    )
