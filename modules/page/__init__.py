"""The page as HTML, built with htmltools. Nothing here knows of Shiny."""
