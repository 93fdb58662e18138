"""From texts to a dfm."""
