"""Voteview's members, votes and roll calls, and which member each author is."""
