"""The only code that leans on Shiny's internals. Where they differ, the app is slower but whole.

After any message Shiny sends every page of the process an empty frame, so a class would cost the square of its size.
"""

import inspect
from typing import Any

from shiny import App

_QUEUES = ("values", "errors", "input_messages")


def skip_empty_flushes(session: Any) -> bool:
    """Whether the session was as expected, and so now flushes only when it has something to send."""
    flush = getattr(session, "_flush", None)
    queues: Any = getattr(session, "_outbound_message_queues", None)
    if flush is None or not inspect.iscoroutinefunction(flush) or inspect.signature(flush).parameters:
        return False
    if not all(isinstance(getattr(queues, name, None), (dict, list)) for name in _QUEUES):
        return False

    async def flush_if_needed() -> None:
        if queues.values or queues.input_messages or queues.errors:
            await flush()

    session._flush = flush_if_needed
    return True


class QuietApp(App):
    """A Shiny that has no such method never calls it."""

    def _create_session(self, *arguments: Any, **options: Any) -> Any:
        session = super()._create_session(*arguments, **options)
        skip_empty_flushes(session)
        return session
