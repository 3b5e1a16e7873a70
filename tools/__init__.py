"""Commands for those who work on Sidepot. They are not installed with it."""
