"""Reading R's saved objects with no R installed."""
