% Written by tools/generate.py from the Python code. Do not edit.
\name{compared}
\alias{compared}
\title{Each author's \code{estimate} and reference \code{score}, for each model and reference}
\description{
Each author's \code{estimate} and reference \code{score}, for each model and reference.

For: Validation.
}
\usage{
compared(fit)
}
\arguments{
\item{fit}{A fit.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
seats <- unique(quanteda::docvars(read_dfm(example_path()))[1:3])
head(compared(validate(tbip, data.frame(author = seats$speaker, x = seats$position))))
\dontshow{\})}
}
