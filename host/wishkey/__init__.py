"""The laptop app. Every module in this package is internal: see docs/interfaces.md."""
