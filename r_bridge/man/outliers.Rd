% Written by tools/generate.py from the Python code. Do not edit.
\name{outliers}
\alias{outliers}
\title{The \code{n} authors whose words and votes differ most, for each model and reference}
\description{
The \code{n} authors whose words and votes differ most, for each model and reference.

\code{difference} is in standard deviations, and positive if the words are to the right.

For: Validation.
}
\usage{
outliers(fit, n = 10)
}
\arguments{
\item{fit}{A fit.}
\item{n}{How many.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
seats <- unique(quanteda::docvars(read_dfm(example_path()))[1:3])
outliers(validate(tbip, data.frame(author = seats$speaker, x = seats$position)), 3)
\dontshow{\})}
}
