"""A module or a package for each format, and beside them what their readers and writers share.

A format's `split_hands` cuts a file into hands, and its `read_hand` makes a `Record` of one.
"""
