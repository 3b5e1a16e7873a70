"""From paths to one part of text a hand."""
