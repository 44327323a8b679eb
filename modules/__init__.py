"""The Bayes Explorer application. docs/architecture.md maps the folders."""
