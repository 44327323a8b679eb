"""Reach the application from the installed package. The engine never imports this."""

import sys
from pathlib import Path


def put_application_on_path() -> None:
    """A wheel keeps the application inside this package; in a checkout it lies alongside."""
    package = Path(__file__).resolve().parent
    folder = package / "_app" if (package / "_app" / "modules").is_dir() else package.parent
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def main() -> None:
    put_application_on_path()
    from modules import launch

    launch.main()
