"""The guards around a running server, tried from scripted clients on loopback."""

import asyncio
import http.client
import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from bench.clients import Client
from bench.servers import EXPLORER, ROOT, Server
from modules.experiment.registry import Registry
from modules.page import explorer
from modules.server.visit import Visit


def run(coroutine):
    """On a thread of its own, as Playwright may have a loop running on this one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


async def client(server, link="?tab=beta-bernoulli"):
    opened = Client()
    await opened.open(server.url, link)
    return opened


def test_one_page_s_change_sends_nothing_to_another(server):
    """Fails if Shiny's flush is no longer where shiny_internals.py silences it."""

    async def scenario():
        quiet, busy = await client(server), await client(server)
        await busy.change()
        await quiet.socket.send(json.dumps({"method": "ping", "tag": 99, "args": []}))
        return json.loads(await quiet.socket.recv())

    assert run(scenario()) == {"response": {"tag": 99, "value": None}}


def test_bad_messages_end_or_refuse_only_their_own_page(server):
    async def scenario():
        bystander, answers = await client(server), []
        for text in ("not json", "{}", "x" * 1_100_000, b"bytes"):
            sender = await client(server)
            with pytest.raises(ConnectionClosed):
                await sender.socket.send(text)
                await sender.socket.recv()
        sender = await client(server)
        # Shiny would raise on this input's name if it still read inputs.
        await sender.socket.send(json.dumps({"method": "update", "data": {"a:b:c": 1}}))
        for event in ({"changes": {"alpha": [1]}}, {"changes": {"data": "1" * 300_000}}, {"sizes": 1e99}):
            answers.append(await sender.send(**event))
        await sender.socket.send(json.dumps({"method": "uploadInit", "tag": 7, "args": [[]]}))
        assert "Unknown method" in await sender.socket.recv()
        await sender.change()
        await bystander.change()
        return answers

    assert all("refused" in answer for answer in run(scenario()))


def test_a_page_that_stops_reading_stalls_nobody(server):
    async def scenario():
        bystander, deaf = await client(server), await client(server)
        deaf.socket.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.socket.transport.pause_reading()
        for count in range(1500):
            event = {"id": count, "changes": {"alpha": str(1 + count % 50)}, "drag": True}
            await deaf.socket.send(json.dumps({"method": "event", "tag": count, "args": [event]}))
        for _ in range(5):
            await asyncio.sleep(0.5)
            await bystander.change()
        deaf.socket.transport.abort()
        return await bystander.send(changes={"alpha": "2"})

    assert run(scenario())["state"] == {"alpha": "2"}


def test_heavy_work_leaves_other_pages_running(server):
    async def scenario():
        heavy, light = await client(server), await client(server)
        direct = http.client.HTTPConnection("127.0.0.1", server.port)
        direct.request("POST", f"/session/{heavy.session}/file", b"a,b\n" + b"x,1\ny,0\n" * 125_000)
        assert direct.getresponse().status == 200
        reading, changes = asyncio.create_task(heavy.send(upload="data")), 0
        while not reading.done():
            await light.change()
            changes += 1
        return reading.result(), changes

    reply, changes = run(scenario())
    assert reply["accepted"]
    assert changes > 3


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    async def scenario():
        page, direct = await client(server), http.client.HTTPConnection("127.0.0.1", server.port, timeout=10)
        direct.request("POST", f"/session/{page.session}/file", headers={"Content-Length": str(10**10)})
        declared = direct.getresponse().status
        direct = http.client.HTTPConnection("127.0.0.1", server.port, timeout=10)
        direct.request("POST", f"/session/{page.session}/file", iter([b"1\n" * 512 * 1024] * 10 + [b"1"]))
        return declared, direct.getresponse().status

    assert run(scenario()) == (413, 413)


def test_an_unexpected_error_is_sanitised_and_clears_the_results(monkeypatch, caplog):
    async def scenario():
        replies = asyncio.Queue()
        visit = Visit(Registry(), replies.put)
        await visit.receive({"opening": True})
        await replies.get()
        with monkeypatch.context() as patch:
            patch.setattr(explorer, "resolve", lambda state, *_, **__: float(state["alpha"]))
            await visit.receive({"changes": {"alpha": "private"}})
            failed = await replies.get()
        await visit.receive({"press": "reset"})
        return failed, await replies.get()

    failed, recovered = run(scenario())
    assert failed["regions"]["more"] == ""
    assert "ValueError" in caplog.text
    assert "private" not in json.dumps(failed["regions"]) + caplog.text
    assert "posterior.mean" in recovered["regions"]["answer"]


def test_a_failure_on_opening_still_gives_a_page(monkeypatch):
    async def scenario():
        replies = asyncio.Queue()
        monkeypatch.setattr(explorer.links, "from_link", float)
        await Visit(Registry(), replies.put).receive({"opening": True})
        return await replies.get()

    reply = run(scenario())
    assert reply["page"]["tab"] == "beta-bernoulli"
    assert "alpha" in reply["regions"]["prior-controls"]
    assert "went wrong" in reply["regions"]["answer"]


def test_a_first_visit_is_small_and_a_second_is_cached(visit, server):
    transferred = "performance.getEntries().reduce((total, entry) => total + (entry.transferSize ?? 0), 0)"
    reader = visit()
    assert 50_000 < reader.page.evaluate(transferred) < 500_000
    assert reader.go(server.url + "?tab=normal-normal").page.evaluate(transferred) < 5000


def test_a_busy_port_gets_a_clear_message(server):
    command = [part.replace("{port}", str(server.port)) for part in EXPLORER]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {server.port} is already in use")


@pytest.mark.parametrize(
    ("flags", "host"),
    [([], "127.0.0.1"), (["--classroom"], "0.0.0.0"), (["--classroom", "--host", "127.0.0.1"], "127.0.0.1")],
)
def test_only_the_classroom_flag_listens_beyond_this_machine(flags, host):
    with Server([*EXPLORER, *flags], environment={"PYTHONUTF8": "1"}) as server:
        assert server.listening_on == {host}
        if "--host" in flags:
            assert f"Students open {server.url}" in server.output
            assert server.output.count("█") > 100
