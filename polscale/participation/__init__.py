"""Negative-binomial regressions of how much each member speaks on each topic."""
