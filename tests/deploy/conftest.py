import shutil

import pytest

from bench.servers import ROOT
from tests.deploy.rehearsal import run


@pytest.fixture
def checkout(tmp_path):
    """A repository of the working tree's files, with a secret lying beside them."""
    folder = tmp_path / "checkout"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "Copy", cwd=folder)
    (folder / ".env").write_text("SECRET=1")
    return folder
