"""Bayes Explorer, for `shiny run app.py` and for Posit's hosts."""

from pathlib import Path

from modules.server.application import create_app

app = create_app(Path(__file__).resolve().parent / "www")
