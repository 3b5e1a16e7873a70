"""The browser table behind `sidepot serve`: see docs/serve.md."""
