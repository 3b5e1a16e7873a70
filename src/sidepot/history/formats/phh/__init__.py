"""The Poker Hand History format. docs/phh.md says how it is read and written."""
