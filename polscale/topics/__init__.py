"""What the two topic models share: a multinomial mixture, and the tables of topics."""
