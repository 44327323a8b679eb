"""A class and a file come through dropped links, reloads and restarts. The server is really killed."""

import csv
import io

import pytest

from bench.relay import Relay
from bench.servers import Server

HIDDEN = (
    "Object.defineProperty(document, 'hidden', { value: true }); document.dispatchEvent(new Event('visibilitychange'))"
)


@pytest.fixture
def own_server():
    with Server() as running:
        yield running


@pytest.fixture
def visit_own(visit, own_server):
    def open_link(link="", url=None, **options):
        reader = visit(link, url or own_server.url, **options)
        reader.expect_network_errors = True
        return reader

    return open_link


def answers(lecturer):
    rows = csv.DictReader(io.StringIO(lecturer.download("Download answers").decode("utf-8-sig")))
    return sorted((int(row["round"]), float(row["value"])) for row in rows)


def end(lecturer):
    return lecturer.press("End experiment", "End it")


def test_answers_sent_to_a_stopped_server_arrive_though_the_phones_return_first(visit_own, own_server):
    lecturer = visit_own("?tab=normal-normal")
    link = lecturer.start_class()
    students, address = [visit_own(url=link) for _ in range(5)], lecturer.address
    lecturer.page.goto("about:blank")
    own_server.stop()
    for number, student in enumerate(students):
        student.sees("Reconnecting").answer(number).sees(f"Waiting to send: {number}")
    own_server.start()
    students[0].reload()
    for number, student in enumerate(students):
        student.sees(f"Waiting for your lecturer’s page: {number}")
    lecturer.go(address)
    for number, student in enumerate(students):
        student.sees(f"Received: {number}")
    assert answers(lecturer) == [(1, number) for number in range(5)]


def test_answers_sent_while_the_lecturer_is_away_outlast_a_restart(visit_own, own_server):
    lecturer = visit_own("?tab=normal-normal")
    link = lecturer.start_class()
    first, second = visit_own(url=link).answer(400).sees("Received: 400"), visit_own(url=link)
    address = lecturer.wait_for("data.n", 1).address
    lecturer.page.goto("about:blank")
    first.answer(444).settle()
    second.answer(555).settle()
    own_server.stop()
    own_server.start()
    assert answers(lecturer.go(address).wait_for("data.n", 2).wait_for("data.mean", 499.5)) == [(1, 444), (1, 555)]


def test_a_phone_whose_receipt_was_lost_is_not_told_that_it_was_too_late(visit, server):
    lecturer = visit()
    code = lecturer.start_class()[-6:]
    with Relay(server.port) as relay:
        student = visit(f"?join={code}", relay.url)
        student.expect_network_errors = relay.swallowing = True
        student.page.get_by_role("button", name="Success").click()
        lecturer.wait_for("data.n", 1).press("Close round")
        relay.swallowing = False
        relay.cut()
        assert student.sees("Received: Success").settle().alerts == ""


def test_an_ended_experiment_keeps_every_round_and_stays_ended(visit_own, own_server):
    lecturer = visit_own("?tab=normal-normal")
    student = visit_own(url=lecturer.start_class()).answer(1)
    lecturer.wait_for("data.n", 1).press("New round")
    student.sees("Round 2").answer(2)
    second_tab = visit_own(url=lecturer.wait_for("data.n", 1).address, beside=lecturer)
    assert lecturer.press("End experiment", "Keep going").page.get_by_role("button", name="Close round").is_visible()
    second_tab.sees("Close round")
    assert answers(end(lecturer).address and lecturer.reload()) == [(1, 1), (2, 2)]
    own_server.stop()
    own_server.start()
    for tab in (second_tab.reload(), lecturer.reload()):
        assert answers(tab.sees("has ended")) == [(1, 1), (2, 2)]
    student.sees("This experiment has ended")
    lecturer.go(own_server.url).press("Class").page.get_by_role("link", name="Open your ended experiment").click()
    assert answers(lecturer.wait_for("data.mean", 2)) == [(1, 1), (2, 2)]


def test_ending_leaves_a_hidden_result_hidden(visit):
    lecturer = visit()
    student = visit(url=lecturer.start_class(hidden=True)).press("Success")
    assert end(lecturer.wait_for("class.answers", 1))["data.n"] == 0
    assert student.sees("has ended").page.locator("[data-explore]").count() == 0
    assert lecturer.press("Reveal")["data.n"] == 1


def test_a_double_click_acts_once(visit):
    lecturer = visit()
    lecturer.start_class(hidden=True)
    for label in ("New round", "Reveal"):
        lecturer.page.get_by_role("button", name=label).dblclick(delay=60)
        lecturer.settle()
    assert "Round 2: 0 answers." in lecturer.text()


def test_a_lecturer_s_tab_in_the_background_reconnects(visit_own, own_server):
    lecturer = visit_own()
    link = lecturer.start_class()
    lecturer.page.evaluate(HIDDEN)
    own_server.stop()
    own_server.start()
    visit_own(url=link).sees("You have not answered", timeout=20_000).press("Success").sees("Received")


def test_a_file_that_changes_on_disk_is_still_the_one_that_was_chosen(visit_own, own_server, tmp_path):
    (file := tmp_path / "data.csv").write_text("x\n1\n2\n6\n")
    reader = visit_own("?tab=normal-normal&source=file")
    reader.page.set_input_files("[type=file]", file)
    reader.wait_for("data.n", 3)
    file.write_text("x\n100\n200\n")
    own_server.stop()
    reader.sees("Reconnecting")
    own_server.start()
    assert (reader.settle().type(level=0.5)["data.n"], reader["data.mean"]) == (3, 3)


def test_a_refused_entry_does_not_take_a_waiting_answer_with_it(visit_own, own_server):
    lecturer = visit_own("?tab=normal-normal")
    student, address = visit_own(url=lecturer.start_class(low="0", high="1000")), lecturer.address
    lecturer.page.goto("about:blank")
    student.answer(400).sees("Waiting for your lecturer’s page: 400").answer(4444).sees("out of range")
    own_server.stop()
    own_server.start()
    lecturer.go(address)
    student.sees("Received: 400")
    assert answers(lecturer) == [(1, 400)]


def test_an_answer_is_not_received_while_the_lecturer_s_browser_cannot_store_it(visit):
    lecturer = visit("?tab=normal-normal")
    student = visit(url=lecturer.start_class())
    lecturer.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    student.answer(7)
    lecturer.sees("will not store the answers")
    assert "Waiting for your lecturer’s page: 7" in student.settle().page.inner_text("body")


def test_a_phone_keeps_its_receipt_and_link_when_the_experiment_is_gone(visit_own, own_server):
    lecturer = visit_own("?tab=normal-normal")
    student = visit_own(url=lecturer.start_class())
    student.answer(555).sees("Received: 555")
    end(lecturer).page.goto("about:blank")
    assert student.sees("has ended").settle().address
    own_server.stop()
    own_server.start()
    student.reload().sees("Received: 555")
    assert "data=555" in student.page.get_attribute("a[data-explore]", "href")


def test_a_reload_with_a_file_keeps_the_rest_of_the_tab(visit):
    reader = visit("?tab=normal-normal&data=11,12,13").choose(source="file").upload(b"1\n5\n3")
    assert reader.address
    assert reader.reload()["data.mean"] == 3
    assert reader.choose(source="values")["data.mean"] == 12


def test_a_class_starts_at_the_end_of_its_answers_and_stays_on_its_tab(visit):
    lecturer = visit("?tab=normal-normal&view=sequence&step=1")
    link = lecturer.start_class()
    for number in (400, 444, 520, 9999):
        visit(url=link).answer(number).sees("Received")
    lecturer.wait_for("sequence.step", 4)
    assert "Round 1" not in lecturer.choose(tab="beta-bernoulli").text()
    assert end(lecturer.choose(tab="normal-normal"))["data.n"] == 4


def test_a_turn_for_a_control_that_the_server_has_not_drawn_holds_nothing_up(visit):
    reader = visit()
    reader.page.evaluate("document.querySelector('[data-setting=beta]').id += '-gone'")
    assert reader.type(beta=9).type(alpha=14)["prior.mean"] == 0.7


def test_each_spell_of_typing_is_a_step_to_undo(visit):
    assert visit().type(alpha=6).type(alpha=14).press("Undo")["prior.mean"] == 0.5


def test_the_step_box_shows_the_step_in_use(visit):
    reader = visit("?view=sequence&successes=5&trials=10")
    reader.box("step").fill("12")
    assert reader.settle().box("step").input_value() == "10"
