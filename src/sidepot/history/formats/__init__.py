"""A package for each format, and beside them what their readers and writers share.

A format's `splitter` cuts a file into hands, and its `reader` makes a `Record` of one.
"""
