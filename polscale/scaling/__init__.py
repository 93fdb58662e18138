"""Placing authors on a left-right scale."""
