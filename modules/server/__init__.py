"""The Shiny application around the page."""
