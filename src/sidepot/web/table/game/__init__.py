"""An evening's game around a `Table`: who is who, and what they may ask. It does no I/O."""
