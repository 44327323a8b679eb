"""Imports point one way, and a new model needs only its own files."""

import ast
import subprocess
import sys

import pytest

from bench.servers import ROOT

#: Each may import only those before it.
LAYERS = [
    "formatting",
    "charts",
    "report",
    "reading",
    "controls",
    "entries",
    "model",
    "views",
    "tabs",
    "state",
    "export",
    "page",
    "classroom",
    "experiment",
    "server",
    "launch",
]
BRIDGES = {"launcher.py", "notebook.py"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_engine_stands_alone():
    allowed = {"bayes_core", "numpy", "scipy", *sys.stdlib_module_names}
    for path in (ROOT / "bayes_core").rglob("*.py"):
        assert path.name in BRIDGES or {name.split(".")[0] for name in imports(path)} <= allowed, path
    script = "import sys, bayes_core; print(sorted({'shiny', 'matplotlib', 'modules'} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "[]"


@pytest.mark.parametrize(
    "path",
    sorted((ROOT / "modules").glob("*/**/*.py")) + sorted((ROOT / "modules").glob("[!_]*.py")),
    ids=lambda p: p.stem,
)
def test_imports_point_one_way(path):
    layer = path.relative_to(ROOT / "modules").parts[0].removesuffix(".py")
    names = [name.split(".") for name in imports(path)]
    assert {name[1] for name in names if name[0] == "modules"} <= set(LAYERS[: LAYERS.index(layer) + 1])
    assert layer == "server" or all(name[0] != "shiny" for name in names)


def test_no_view_knows_a_model_by_name():
    models = ("BetaBernoulli", "NormalNormal", "UnknownVariance", "Autoregression", "model.key", "model.tab")
    for path in (ROOT / "modules" / "views").glob("*.py"):
        assert [name for name in models if name in path.read_text(encoding="utf-8")] == [], path
