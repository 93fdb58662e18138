"""Wordfish, and Wordshoal, which fits one Wordfish to each debate."""
