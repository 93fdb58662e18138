"""The dynamic multinomial topic model of Quinn, Monroe, Colaresi, Crespin and Radev (2010)."""
