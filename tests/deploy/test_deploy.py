"""Each documented way to install or deploy, rehearsed in clean folders and driven in the browser."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from bench.servers import ROOT, Server
from tests.deploy.rehearsal import drive, run

GUIDE = (ROOT / "docs" / "deploy.md").read_text(encoding="utf-8")
RSCONNECT = str(Path(sys.executable).with_name("rsconnect"))


def clean_environment(folder):
    venv.create(folder, with_pip=True)
    return folder / "bin"


def test_requirements_are_in_step_with_pyproject():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    assert [line for line in (ROOT / "requirements.txt").read_text().splitlines() if not line.startswith("#")] == wanted


@pytest.mark.deploy
def test_the_bundle_for_posit_s_hosts(checkout, tmp_path, visit):
    for command in re.findall(r"`rsconnect (server add .*?)`", GUIDE):
        known = run(RSCONNECT, "server", "add", "--help")
        assert all(f"{flag} " in known for flag in re.findall(r"--[\w-]+", command))
    commands = re.findall(r"^rsconnect deploy shiny --name \w+ +(.*)$", GUIDE, re.MULTILINE)
    assert len(commands) == 3
    (arguments,) = set(commands)
    assert all(f"{flag} " in run(RSCONNECT, "deploy", "shiny", "--help") for flag in ("--name", "--exclude"))
    run("sh", "-c", f"{shlex.quote(RSCONNECT)} write-manifest shiny {arguments}", cwd=checkout)
    files = json.loads((checkout / "manifest.json").read_text())["files"]
    assert {name.split("/")[0] for name in files} == {"app.py", "requirements.txt", "bayes_core", "modules", "www"}
    host = tmp_path / "host"
    for name in files:
        (host / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(checkout / name, host / name)
    programs = clean_environment(tmp_path / "environment")
    run(programs / "pip", "install", "-q", "-r", host / "requirements.txt")
    with Server([str(programs / "shiny"), "run", "--port", "{port}", "app.py"], host) as server:
        drive(visit, server.url)


@pytest.mark.deploy
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(checkout, tmp_path, visit, source):
    programs, package = clean_environment(tmp_path / "environment"), f"git+{checkout.as_uri()}"
    if source == "wheel":
        run(programs / "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, checkout)
        (package,) = tmp_path.glob("*.whl")
    run(programs / "pip", "install", "-q", package)
    shutil.rmtree(checkout)
    assert [
        name for name in ("app.py", "modules", "www") if any(programs.parent.glob(f"lib/*/site-packages/{name}"))
    ] == []
    (tmp_path / "modules.py").write_text("")
    run(programs / "python", "-c", "from bayes_core.notebook import figure; figure('?view=decide')", cwd=tmp_path)
    opener = {"BROWSER": "sh -c 'echo \"$0\" > opened' %s"}
    with Server([str(programs / "bayes-explorer"), "--port", "{port}"], tmp_path, opener) as server:
        drive(visit, server.url)
        assert server.listening_on == {"127.0.0.1"}
        assert (tmp_path / "opened").read_text().strip() == server.url


@pytest.mark.deploy
def test_the_dockerfile_s_steps(checkout, tmp_path, visit):
    steps = [line.split(" ", 1) for line in (ROOT / "Dockerfile").read_text().splitlines() if line]
    image, settings = tmp_path / "image", dict(steps)
    image.mkdir()
    environment = {"PATH": f"{clean_environment(tmp_path / 'environment')}:{os.environ['PATH']}", "PORT": "{port}"}
    for instruction, rest in steps:
        if instruction == "COPY":
            source, target = rest.split()
            assert f"!{source}" in (ROOT / ".dockerignore").read_text().split()
            (shutil.copytree if (checkout / source).is_dir() else shutil.copy)(checkout / source, image / target)
        elif instruction == "RUN":
            run("sh", "-c", rest, cwd=image, env=os.environ | environment)
    assert int(settings["USER"]) > 0
    health = json.loads(settings["HEALTHCHECK"].partition("CMD")[2])
    with Server(json.loads(settings["CMD"]), image, environment) as server:
        probe = os.environ | environment | {"PORT": str(server.port)}
        run(*health, env=probe)
        drive(visit, server.url)
    assert subprocess.run(health, env=probe, capture_output=True, check=False).returncode == 1


@pytest.mark.deploy
def test_behind_nginx_under_a_sub_path_over_two_processes(tmp_path, visit):
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    with Server() as first, Server() as second:
        proxy = Server([nginx, "-p", str(tmp_path), "-e", "stderr", "-c", "nginx.conf"])
        block = re.search(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)[1]
        ports = {"8001": first.port, "8002": second.port, "8080": f"127.0.0.1:{proxy.port}"}
        block = re.sub(r"\b(8001|8002|8080)\b", lambda port: str(ports[port[0]]), block)
        paths = "".join(f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {paths} {block} }}"
        )
        proxy.url += "bayes/"
        with proxy:
            drive(visit, proxy.url)
            readers = [visit("?source=file", proxy.url).upload(b"1 0 1 1") for _ in range(16)]
            assert [reader["data.n"] for reader in readers] == [4] * 16
            assert first.connections > 0
            assert second.connections > 0
            for reader in readers:
                reader.page.goto("about:blank")
