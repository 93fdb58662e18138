"""From a file to a `Dfm`, and from a `Dfm` to the arrays that estimators take."""
