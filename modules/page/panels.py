"""A report's panels and sentences as HTML."""

from html import escape

from modules.charts.description import Blank, Chart
from modules.charts.figure import FORMATS
from modules.charts.labels import Size
from modules.charts.svg import to_svg
from modules.page.mathml import formula
from modules.report import Cell, Number, Panel, Prose, Shares, Table, Working

_SAVE = "".join(f'<button type="button" data-export="{kind}">{kind.upper()}</button>' for kind in FORMATS)


class Writer:
    """Writes one page's worth. A number that appears twice is named only the first time."""

    def __init__(self) -> None:
        self._named: set[str] = set()

    def _number(self, number: Number, footnotes: list[str] | None) -> str:
        name = f' data-name="{number.name}"' if number.name and number.name not in self._named else ""
        self._named.add(number.name)
        text = escape(number.text)
        if number.value is not None:
            return f'<data{name} value="{number.value!r}">{text}</data>'
        if footnotes is None:
            return f'<data{name} class="none">{text}</data>'
        footnotes += [text] * (text not in footnotes)
        mark = f'<sup aria-hidden="true">{footnotes.index(text) + 1}</sup>'
        return f'<data{name} class="none">none{mark}<span class="spoken">: {text}</span></data>'

    def text(self, cell: Cell, footnotes: list[str] | None = None) -> str:
        if isinstance(cell, str):
            return escape(cell)
        if isinstance(cell, Number):
            return self._number(cell, footnotes)
        return "".join([self.text(part, footnotes) for part in cell])

    def panel(self, panel: Panel, size: Size) -> str:
        title = escape(panel.title)
        if isinstance(panel, Chart):
            return (
                f'<figure class="card" data-chart="{panel.key}"><figcaption><h2>{title}</h2></figcaption>'
                f'<details class="save"><summary aria-label="Save the chart: {title}">Save</summary><div>{_SAVE}</div>'
                f'</details>{to_svg(panel, size)}<p class="note">{escape(panel.note)}</p></figure>'
            )
        if isinstance(panel, Blank):
            return f'<section class="card blank"><h2>{title}</h2><p>{escape(panel.reason)}</p></section>'
        if isinstance(panel, Working):
            steps = "".join(
                f"<li>{escape(step.words)}{formula(step.latex, step.values) if step.latex else ''}</li>"
                for step in panel.steps
            )
            if panel.folded:
                return f'<details class="card working"><summary><h2>{title}</h2></summary><ol>{steps}</ol></details>'
            return f'<section class="card working"><h2>{title}</h2><ol>{steps}</ol></section>'
        if isinstance(panel, Prose):
            body = "".join(f"<p>{self.text(paragraph)}</p>" for paragraph in panel.paragraphs)
        else:
            body = self._table(panel) if isinstance(panel, Table) else self._shares(panel)
        return f'<section class="card"><h2>{title}</h2>{body}</section>'

    def _table(self, table: Table) -> str:
        footnotes: list[str] = []
        head = "".join(f'<th scope="col">{escape(name)}</th>' if name else "<td></td>" for name in table.head)
        rows = "".join(
            f'<tr><th scope="row">{self.text(row[0])}</th>'
            f"{''.join([f'<td>{self.text(cell, footnotes)}</td>' for cell in row[1:]])}</tr>"
            for row in table.rows
        )
        note = f'<p class="remark">{self.text(table.note, footnotes)}</p>' if table.note else ""
        notes = "".join(f'<p class="note"><sup>{at}</sup> {text}</p>' for at, text in enumerate(footnotes, 1))
        # Numbers never break, so a wide table scrolls, by keyboard too.
        return (
            f'<div class="table" tabindex="0" role="group" aria-label="{escape(table.title)}">'
            f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>{note}{notes}"
        )

    def _shares(self, shares: Shares) -> str:
        bar = "".join(f'<i data-of="{part.role}" style="width:{part.share:.2%}"></i>' for part in shares.parts)
        labels = "".join(f'<span data-of="{part.role}">{self.text(part.label)}</span>' for part in shares.parts)
        return (
            f'<div class="shares">{bar}</div><p class="share-labels">{labels}</p>'
            f'<p class="remark">{self.text(shares.note)}</p>'
        )
