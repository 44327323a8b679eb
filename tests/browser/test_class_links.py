"""No stock data pass for a class's or a reader's, and a link says what it holds."""

import random

import pytest


def has_no_result(reader, cause):
    return cause in reader.alerts and reader.page.locator("data[data-name^=posterior], figure").count() == 0


def test_links_to_a_class_give_its_data_or_a_message_and_no_result(visit):
    lecturer = visit("?alpha=1&beta=1")
    link = lecturer.start_class(hidden=True)
    visit(url=link).press("Success")
    waiting = visit(f"?pooled={link[-6:]}")
    assert has_no_result(waiting, "not available")
    assert has_no_result(waiting.address and waiting.reload(), "not available")
    assert has_no_result(visit(url=lecturer.address), "another browser")
    assert has_no_result(visit(url=lecturer.share("Copy link")), "not available")
    lecturer.wait_for("class.answers", 1).press("Reveal")
    assert waiting.wait_for("data.n", 1)["data.mean"] == 1
    embedded = lecturer.share("Embed").split('"')[1].replace("&amp;", "&")
    for copied in (lecturer.share("Copy link"), lecturer.share("Copy link with data"), embedded):
        assert visit(url=copied)["posterior.mean"] == 2 / 3
    unknown = visit("?pooled=ZZZZZZ")
    assert has_no_result(unknown, "not available")
    assert unknown.press("Use other data")["data.n"] == 20


def test_the_pooled_data_keep_the_lecturer_s_model_and_outlast_the_experiment(visit, server):
    lecturer = visit("?model=unknown-variance")
    link = lecturer.start_class()
    students = [visit(url=link).answer(number).sees("Received") for number in (3, 5)]
    pooled = visit(students[0].page.get_attribute("[data-explore]", "href"))
    assert (pooled.link["model"], pooled["data.mean"]) == ("unknown-variance", 4)
    lecturer.go(server.url).press("Class").page.get_by_role("link", name="Return to your experiment").click()
    assert lecturer.wait_for("data.n", 2).link["model"] == "unknown-variance"
    lecturer.choose(model="known-variance").type(sigma=7).press("End experiment", "End it")
    lasting = visit(students[0].sees("has ended").page.get_attribute("[data-explore]", "href"))
    assert (lasting.link["data"], lasting.box("sigma").input_value()) == ("3,5", "7")


@pytest.mark.parametrize("model", ["known-variance", "ar"])
def test_a_link_holds_a_thousand_values_of_six_digits(visit, model):
    generator = random.Random(1)
    values = [f"{generator.uniform(-1, 1):.6f}" for _ in range(1000)]
    typed = visit(f"?model={model}&source=values").type(data="\n".join(values))
    uploaded = visit(f"?model={model}&source=file").upload("\n".join(values).encode())
    for link in (typed.address, typed.share("Copy link"), uploaded.share("Copy link with data")):
        assert len(link.partition("#")[0]) < 4000
        opened = visit(url=link)
        assert (opened.box("data").count(), opened["posterior.sd"]) == (1, typed["posterior.sd"])
    assert "settings and data" in typed.said
    uploaded.share("Copy link")
    assert ("none of your data" if model == "ar" else "not hold the values") in uploaded.said


def test_a_link_that_waits_for_a_file_keeps_its_column(visit):
    file = ("a,b\n" + "\n".join(f"{k * k % 17},{k * 7 % 5}" for k in range(30))).encode()
    reader = visit("?model=ar&source=file").upload(file).choose(column="b")
    assert visit(url=reader.address).upload(file)["posterior.mean"] == reader["posterior.mean"]
