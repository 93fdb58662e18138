"""What every subject shares: errors, argument checks, tables, progress and the base of all fits."""
