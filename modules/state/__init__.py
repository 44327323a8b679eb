"""From a link or an edit to settings, and from settings to a report. Nothing here knows of Shiny or HTML."""
