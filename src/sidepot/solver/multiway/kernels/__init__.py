"""The compiled code. It has a folder of its own, since a folder's text is the key of its cache."""
