"""Replaying a record through the engine, and comparing the result with the recorded one."""
