"""Counterfactual regret minimisation over flat arrays. docs/solver.md explains the layout."""
