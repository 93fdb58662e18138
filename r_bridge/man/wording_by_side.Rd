% Written by tools/generate.py from the Python code. Do not edit.
\name{wording_by_side}
\alias{wording_by_side}
\title{The terms that the left (-1) and the right (1) favour, and each topic's commonest (0)}
\description{
The terms that the left (-1) and the right (1) favour, and each topic's commonest (0).

\code{top_terms} gives each side's commonest terms, which are often the same on both. Here a
side's \code{score} is a term's rate there, times the log of its ratio to the other side's.

For: TbipFit.
}
\usage{
wording_by_side(fit, n = 10)
}
\arguments{
\item{fit}{A fit.}
\item{n}{How many.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
head(wording_by_side(tbip, 2))
\dontshow{\})}
}
