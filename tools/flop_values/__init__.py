"""Fitting the value of seeing a flop to our own solves. docs/flop-values.md gives the method."""
