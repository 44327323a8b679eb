"""The only code that leans on Shiny's internals. tests/app/test_server.py fails if they change."""

from typing import Any

from shiny import App


class QuietApp(App):
    """An app whose pages talk through one message handler, with no reactive inputs or outputs."""

    def _create_session(self, conn: Any) -> Any:
        session: Any = super()._create_session(conn)
        # Shiny flushes every session after any message, so a class would cost the square of its size.
        session._flush = _nothing_to_flush
        # Unused inputs would let a client fill memory.
        session._manage_inputs = _no_inputs
        return session


async def _nothing_to_flush() -> None:
    pass


def _no_inputs(data: object) -> None:
    pass
