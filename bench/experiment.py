"""300 scripted students answer within five seconds, while Chromium shows the lecturer's page."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor

from bench.clients import Client
from bench.page import chromium, open_page
from bench.servers import Server
from bench.tables import heading, row

_STUDENTS = 300
_WATCH = f"""new MutationObserver(() => {{
  if (document.querySelector('[data-name="data.n"]')?.value == {_STUDENTS}) {{
    requestAnimationFrame(() => (window.currentAt ??= Date.now()));
  }}
}}).observe(document.body, {{ subtree: true, attributes: true, childList: true }})"""


async def _answer(url: str, link: str, answers: list[int]) -> float:
    """The time at which the last answer was sent. Every student sends theirs twice."""

    async def student(number: int) -> float:
        client = Client()
        await asyncio.sleep(random.uniform(0, 4.9))
        await client.open(url, link, browser=f"student-{number}")
        sent = time.time()
        for _ in range(2):
            await client.send("class-answer", {"round": 1, "serial": 1, "text": str(answers[number]), "label": ""})
        await client.socket.close()
        return sent

    return max(await asyncio.wait_for(asyncio.gather(*map(student, range(_STUDENTS))), 60))


def experiment() -> None:
    answers = [random.randrange(2) for _ in range(_STUDENTS)]
    with chromium() as browser, Server() as server, ThreadPoolExecutor() as thread:
        page = open_page(browser, server.url)
        page.get_by_role("button", name="Class", exact=True).click()
        page.get_by_role("button", name="Start class experiment").click()
        link = "?" + str(page.get_attribute("a[data-join]", "href")).partition("?")[2]
        page.evaluate(_WATCH)
        last = thread.submit(asyncio.run, _answer(server.url, link, answers)).result()
        lag = page.wait_for_function("window.currentAt").json_value() - 1000 * last
        counted, mean = (
            float(str(page.get_attribute(f'[data-name="data.{name}"]', "value"))) for name in ("n", "mean")
        )
        heading(
            "The class experiment",
            "Students",
            "Counted",
            "Successes sent",
            "Successes shown",
            "Last answer to projector, ms",
        )
        row(_STUDENTS, counted, sum(answers), round(counted * mean), lag)
