import pytest

from modules import classroom
from modules.experiment import record
from modules.experiment import registry as limits
from modules.experiment.lecturer import Lecturer
from modules.experiment.student import Student
from modules.tabs import MODELS


class Room:
    def __init__(self):
        self.now = 0.0
        self.registry = limits.Registry(lambda: self.now)

    def lecturer(self, **request):
        lecturer = Lecturer(self.registry, lambda: None)
        lecturer.handle(request or {"do": "start"}, MODELS[0])
        return lecturer

    def student(self, code, key="key", **request):
        return Student(self.registry, lambda: None, code, key).handle(request)["regions"]["ballot"]


@pytest.fixture
def room():
    return Room()


def test_an_idle_experiment_expires(room):
    code = room.lecturer().running.code
    room.now = limits.IDLE_HOURS * 3600 - 1
    assert "Success" in room.student(code)
    room.now += 2
    assert "expired" in room.student(code)


def test_the_number_of_experiments_is_limited(room):
    assert all(room.lecturer().running for _ in range(limits.MOST_EXPERIMENTS))
    assert "limit of 100" in room.lecturer().problem


def test_joining_and_answers_are_limited(room):
    running, answer = room.lecturer().running, {"do": "answer", "round": 1, "answer": 1}
    pages = [room.student(running.code, str(n), **answer) for n in range(limits.MOST_JOINS + 1)]
    assert "Received" in pages[-2]
    assert "Too many people" in pages[-1]
    room.now += limits.JOIN_SECONDS
    pages = [room.student(running.code, str(n), **answer) for n in range(limits.MOST_JOINS, record.MOST_ANSWERS + 1)]
    assert "is full" in pages[-1]
    assert running.experiment.round.data.n == record.MOST_ANSWERS


def test_repeated_and_late_messages_change_nothing(room):
    lecturer = room.lecturer()
    for _ in range(2):
        lecturer.handle({"do": "round", "value": "2"}, MODELS[0])
    assert len(lecturer.running.experiment.rounds) == 2
    assert "closed" in room.student(lecturer.running.code, do="answer", round=1, answer=1)
    assert "range" in room.student(lecturer.running.code, do="answer", round=2, answer=7)
    assert lecturer.running.experiment.round.answers == {}


def test_a_stored_copy_in_format_1_resumes_under_its_own_code_only(room):
    stored = {
        "format": 1,
        "tab": "beta-bernoulli",
        "outcomes": True,
        "rounds": [{"answers": {"va": 1, "vb": 0}, "struck": ["vb"]}],
    }
    owner = room.lecturer(do="resume", secret="right", experiment=stored)
    assert owner.supplied[1].values.tolist() == [1]
    assert room.lecturer(do="resume", secret="wrong", experiment=stored).running.code != owner.running.code
    assert "cannot be read" in room.lecturer(do="resume", secret="x", experiment={"tab": 3}).problem


def test_real_networks_are_offered_before_virtual_ones(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.7", "eth1": "169.254.3.3"}
    adapters = [classroom.ifaddr.Adapter(name, name, [classroom.ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(classroom.ifaddr, "get_adapters", lambda: adapters)
    assert classroom.network_hosts() == ["192.168.1.7", "172.17.0.1"]
