import json

from pytest import approx

from bench.servers import EXPLORER, Server
from modules.classroom import ADDRESSES

QUESTION = "=<img src=x onerror=alert(1)> heads?"


def test_a_class_tosses_coins(visit, server):
    lecturer = visit("?alpha=1&beta=1")
    link = lecturer.start_class(question=QUESTION, success="Heads", failure="<b>Tails")
    lecturer.press("Hide result")
    students = [visit(url=link, size=(390, 844)) for _ in range(2)]
    students.append(visit("?join="))
    students[2].page.fill("[name=code]", lecturer.text(".class-panel .code").lower())
    students[2].press("Join")
    assert students[0].page.inner_text(".ballot h2") == QUESTION
    for student, label in zip(students, ("Heads", "Heads", "<b>Tails"), strict=True):
        student.press(label).sees(f"Received: {label}")
    assert "Received: Heads" in students[1].reload().text()
    students[1].press("<b>Tails", "Heads", "<b>Tails")
    assert lecturer.wait_for("class.answers", 3)["data.n"] == 0
    assert students[0].page.locator("[data-explore]").count() == 0
    assert "hidden" in visit("?pooled=" + link[-6:]).alerts

    assert lecturer.reload().press("Reveal")["posterior.mean"] == approx(2 / 5)
    assert lecturer.choose(view="sequence").press("Start", "Next")["posterior.mean"] == approx(2 / 3)
    for view in ("predict", "decide", "check", "update"):
        assert lecturer.choose(view=view).page.locator("figure").count()
    pooled = visit(students[0].page.get_attribute("[data-explore]", "href")).type(alpha=3, beta=3)
    assert pooled["posterior.mean"] == approx(4 / 9)

    lecturer.press("Close round")
    students[0].page.get_by_text("This round is closed").wait_for()
    assert lecturer.press("New round")["data.n"] == 0
    students[0].press("Heads")
    rows = lecturer.wait_for("data.n", 1).download("Download answers").decode("utf-8-sig").splitlines()
    assert [row[:7] for row in rows[1:]] == ["1,1,1.0", "1,2,0.0", "1,3,0.0", "2,1,1.0"]
    assert f'"\'{QUESTION}"' in rows[1]
    assert "End the experiment" in lecturer.open_example("Births in Paris").alerts
    lecturer.press("New round").choose(tab="normal-normal").choose(tab="beta-bernoulli")
    assert lecturer.press("End experiment", "End it").box("data").input_value() == "1"
    assert lecturer.download("Download answers").decode("utf-8-sig").splitlines() == rows
    students[0].page.get_by_text("This experiment has ended").wait_for()


def test_measurements_and_striking_out(visit):
    lecturer = visit("?tab=normal-normal&prior_sd=inf")
    link = lecturer.start_class(low="100", high="900")
    for answer in ("170,5", "179.5", "890"):
        student = visit(url=link)
        student.page.get_by_label("Your number").fill("17")
        assert "from 100 to 900" in student.press("Send").alerts
        student.page.get_by_label("Your number").fill(answer)
        student.press("Send").sees("Received")
    lecturer.wait_for("data.n", 3).page.get_by_text("Strike out an answer").click()
    assert lecturer.press("Strike out 890")["posterior.mean"] == 175
    assert lecturer.reload()["data.n"] == 2


def test_a_lecturer_finds_the_way_back_and_keeps_earlier_values(visit, server):
    lecturer = visit("?data=0,0,1")
    visit(url=lecturer.start_class()).press("Success")
    lecturer.wait_for("data.n", 1).go(server.url).press("Class")
    lecturer.page.get_by_role("link", name="Return to your experiment").click()
    lecturer.wait_for("class.answers", 1).go(f"{server.url}?data=0,0,1&class={lecturer.link['class']}")
    assert lecturer.press("End experiment", "End it")["data.n"] == 1
    assert lecturer.press("Undo")["data.n"] == 3


def test_a_student_cannot_act_as_the_lecturer(visit, server):
    lecturer = visit()
    link = lecturer.start_class()
    kept = json.loads(lecturer.page.evaluate(f"localStorage['bayes-explorer:experiment:{link[-6:]}']"))
    student, heard = visit(), []
    student.page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    student.go(link).press("Success")

    steer = "([value, number]) => Shiny.setInputValue('class-steer', { number, value }, { priority: 'event' })"
    for url in (link, f"{server.url}?class={link[-6:]}"):
        student.go(url)
        for number, action in enumerate(("close", "hide", "end", "download"), 100):
            student.page.evaluate(steer, [action, number])
    assert "another browser" in student.alerts
    assert student.page.locator("a[data-join]").count() == 0
    assert lecturer.reload()["data.n"] == 1
    assert lecturer.page.get_by_role("button", name="Close round").is_visible()
    assert heard
    assert kept["secret"] not in "".join(heard) + link + lecturer.page.url + lecturer.page.content()


def test_the_room_address_can_be_chosen(visit):
    addresses = "http://127.0.0.1:{port}/ http://127.0.0.2:{port}/"
    with Server(EXPLORER, environment={ADDRESSES: addresses}) as server:
        lecturer = visit("#room", server.url)
        lecturer.expect_network_errors = True
        assert lecturer.page.locator(".welcome .qr").bounding_box()["width"] > 350
        second = f"http://127.0.0.2:{server.port}/"
        assert lecturer.press(second).page.inner_text(".welcome .address") == second
        assert lecturer.press("Close").start_class().startswith(second)
