"""The class experiment below the page: its limits, and that no order of events loses an answer."""

import csv
import io
import json
import re

import numpy as np
import pytest
import zxingcpp
from hypothesis import example, given, settings
from hypothesis import strategies as st

from modules import classroom
from modules.experiment import record
from modules.experiment import registry as limits
from modules.experiment.lecturer import Lecturer, answers_csv
from modules.experiment.record import Refused, voter_for
from modules.experiment.student import Answer, Student
from modules.server.files import Label, Shelf
from modules.tabs import MODELS


class Room:
    def __init__(self):
        self.now = 0.0
        self.registry = limits.Registry(lambda: self.now)

    def lecturer(self, browser="lecturer"):
        lecturer = Lecturer(self.registry, lambda: None, browser)
        lecturer.start({}, MODELS[0])
        return lecturer

    def student(self, code, key="key", text=None, round=1):
        student = Student(self.registry, lambda: None, key)
        student.join(code, [])
        if text and student.standing().experiment:
            student.answer(Answer(round=round, serial=1, text=text, label=text))
        return student.standing()


@pytest.fixture
def room():
    return Room()


def test_an_idle_experiment_expires(room):
    code = room.lecturer().running.code
    room.now = limits.IDLE_HOURS * 3600 - 1
    assert room.student(code).experiment
    room.now += 2
    assert "expires" in room.student(code).problem


def test_experiments_that_are_being_steered_are_limited(room):
    for _ in range(limits.MOST_FOR_ONE_BROWSER):
        room.lecturer()
    with pytest.raises(Refused, match="This browser"):
        room.lecturer()
    for number in range(limits.MOST_EXPERIMENTS - limits.MOST_FOR_ONE_BROWSER):
        room.lecturer(str(number))
    with pytest.raises(Refused, match="limit of 100"):
        room.lecturer("another")


def test_abandoned_experiments_block_nobody_and_give_way_before_one_with_answers(room):
    away = room.lecturer("away")
    room.student(code := away.running.code, text="1")
    away.leave()
    for number in range(limits.MOST_EXPERIMENTS + 5):
        room.lecturer(str(number)).leave()
    assert room.registry.find(code).experiment.round.data.n == 1


def test_one_browser_s_files_push_out_only_its_own():
    shelf = Shelf(room=100)
    shelf.put(mine := Label("mine", 0, "key"), bytes(10))
    for page in range(20):
        shelf.put(Label("greedy", page, "key"), bytes(10))
    assert mine in shelf.held
    assert len(shelf.held) == 10


def test_joining_and_answers_are_limited(room):
    running = room.lecturer().running
    pages = [room.student(running.code, str(n), "1") for n in range(limits.MOST_JOINS + 1)]
    assert pages[-2].receipt.answer == "Success"
    assert "Too many people" in pages[-1].problem
    room.now += limits.JOIN_SECONDS
    pages = [room.student(running.code, str(n), "1") for n in range(limits.MOST_JOINS, record.MOST_ANSWERS + 1)]
    assert "is full" in pages[-1].receipt.refusal
    assert running.experiment.round.data.n == record.MOST_ANSWERS


def test_repeated_and_late_messages_change_nothing(room):
    lecturer = room.lecturer()
    room.student(code := lecturer.running.code, "early", "1")
    for _ in range(2):
        lecturer.steer("round:2")
    assert len(lecturer.running.experiment.rounds) == 2
    assert room.student(code, "early", "1").receipt.refusal == ""
    assert "not counted" in room.student(code, "late", "1").receipt.refusal
    assert "range" in room.student(code, "late", "7", round=2).receipt.refusal
    assert [len(each.answers) for each in lecturer.running.experiment.rounds] == [1, 0]


def test_a_stored_copy_resumes_under_its_own_code_only(room):
    owner, other = room.lecturer(), Lecturer(room.registry, lambda: None, "other")
    other.resume({**owner.copy, "secret": "wrong"})
    assert other.running.code != owner.running.code
    with pytest.raises(Refused, match="cannot be read"):
        other.resume({**owner.copy, "experiment": {"tab": "nothing", "outcomes": True}})


class Hall:
    """The real server's side, with browsers that do as www/classroom.js does. Any message may be lost."""

    def __init__(self):
        self.registry, self.phones = limits.Registry(), {}
        self.lecturer = Lecturer(self.registry, lambda: None, "lecturer")
        self.lecturer.start({}, MODELS[1])
        self.code, self.stored = self.lecturer.running.code, self.lecturer.copy
        self.kept = {key: {} for key in "abc"}
        self.showing, self.received, self.count = dict.fromkeys("abc", 1), {}, 0

    def restart(self, _):
        self.registry, self.lecturer, self.phones = limits.Registry(), None, {}

    def lecturer_drops(self, _):
        if self.lecturer:
            self.lecturer.leave()
        self.lecturer = None

    def lecturer_returns(self, _):
        self.lecturer_drops(_)
        self.lecturer = Lecturer(self.registry, lambda: None, "lecturer")
        self.lecturer.resume(self.stored)

    def copy_arrives(self, _):
        if self.lecturer and self.lecturer.copy["experiment"]["revision"] > self.stored["experiment"]["revision"]:
            self.stored = json.loads(json.dumps(self.lecturer.copy))

    def copy_is_acknowledged(self, _):
        self.copy_arrives(_)
        if self.lecturer:
            self.lecturer.running.now_stored(self.stored["experiment"]["revision"])

    def lecturer_acts(self, key):
        if self.lecturer and (rounds := len(self.lecturer.running.experiment.rounds)) < record.MOST_ROUNDS:
            self.lecturer.steer({"a": f"round:{rounds + 1}", "b": "close", "c": "reopen"}[key])

    def phone_drops(self, key):
        self.phones.pop(key, None)

    def phone_returns(self, key):
        self.phones[key] = Student(self.registry, lambda: None, key)
        self.phones[key].join(self.code, self.kept[key].values())
        self.phone_looks(key)

    def phone_answers(self, key):
        self.count, number = self.count + 1, self.showing[key]
        serial = self.kept[key][number].serial + 1 if number in self.kept[key] else 1
        self.kept[key][number] = Answer(round=number, serial=serial, text=str(self.count), label=str(self.count))
        if key in self.phones:
            self.phones[key].answer(self.kept[key][number])
            self.phone_looks(key)

    def phone_looks(self, key):
        experiment, receipt, _ = self.phones[key].standing() if key in self.phones else (None, None, None)
        if experiment:
            self.showing[key] = number = len(experiment.rounds)
            if receipt.state == "received":
                self.received[number, key] = float(receipt.answer)
            if "not counted" in receipt.refusal:
                late, value = map(int, re.findall(r"\d+", receipt.refusal)[:2])
                assert value not in experiment.rounds[late - 1].answers.values()


EVENTS = [name for name in vars(Hall) if not name.startswith("_")] + ["phone_answers", "phone_returns"] * 2


@settings(max_examples=settings().max_examples * 5)
@given(st.lists(st.tuples(st.sampled_from(EVENTS), st.sampled_from("abc")), min_size=15, max_size=60))
@example([(name, "a") for name in ("phone_returns", "lecturer_drops", "phone_answers", "phone_looks")])
def test_every_answer_shown_as_received_is_in_the_csv_once(events):
    hall = Hall()
    for name, key in events:
        getattr(hall, name)(key)
    hall.restart(None)  # The worst end: the server is lost, and no phone comes back.
    hall.lecturer_returns(None)
    experiment = hall.lecturer.running.experiment
    rows = list(csv.DictReader(io.StringIO(answers_csv(experiment).content.decode("utf-8-sig"))))
    listed = [(int(row["round"]), float(row["value"])) for row in rows]
    assert len(set(listed)) == len(listed)
    for (number, key), value in hall.received.items():
        held = experiment.rounds[number - 1].answers[voter_for(hall.code, key)]
        # Values rise with time, so a larger one is a later answer from the same phone.
        assert held >= value
        assert (number, held) in listed

    # With everyone back, in either order, each phone's last answer to an open round is received.
    for step in (hall.phone_returns, hall.copy_is_acknowledged, hall.phone_looks):
        for key in "abc":
            step(key)
    number = len(experiment.rounds)
    for key, answers in hall.kept.items():
        if number in answers and experiment.round.open:
            assert hall.received[number, key] == float(answers[number].text)


@pytest.mark.parametrize("has_blocks", [True, False])
@pytest.mark.parametrize("theme", [(0, 255), (255, 0)], ids=["light", "dark"])
def test_the_terminal_s_code_scans_on_any_background(theme, has_blocks):
    link, rows = "http://192.168.1.7:8000/", []
    for line in classroom.terminal_qr_code(link, has_blocks=has_blocks).splitlines():
        (ink, paper), cells = theme, []
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            shades = {layer: {"16": 0, "231": 255}[colour] for layer, colour in re.findall(r"([34])8;5;(\d+)", codes)}
            ink, paper = shades.get("3", ink), shades.get("4", paper)
            if character:
                cells.append([ink if character in halves else paper for halves in ("▀█", "▄█")])
        rows += list(zip(*cells, strict=True))
    picture = np.pad(np.kron(rows, np.ones((6, 6))), 30, constant_values=theme[1]).astype(np.uint8)
    assert [found.text for found in zxingcpp.read_barcodes(picture, try_invert=False)] == [link]


def test_real_networks_are_offered_before_virtual_ones(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.7", "eth1": "169.254.3.3"}
    adapters = [classroom.ifaddr.Adapter(name, name, [classroom.ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(classroom.ifaddr, "get_adapters", lambda: adapters)
    assert classroom.network_hosts() == ["192.168.1.7", "172.17.0.1"]
