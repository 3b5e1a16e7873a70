"""A package for each format, and beside them what their readers and writers share."""
