"""The Shiny modules, the Python halves of their bindings, and the app that serves them."""
