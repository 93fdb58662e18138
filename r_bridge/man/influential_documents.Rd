% Written by tools/generate.py from the Python code. Do not edit.
\name{influential_documents}
\alias{influential_documents}
\title{The documents that most favour an author's position over another}
\description{
The documents that most favour an author's position over another.

\code{estimate} is a log likelihood ratio. Against \code{position} 0, the centre, a high one makes
the author extreme. Against -1 or 1, the leftmost or rightmost author, it holds them back
from that end. \code{author} is one or more names, and defaults to everyone.

For: TbipFit.
}
\usage{
influential_documents(fit, author = NULL, n = 5)
}
\arguments{
\item{fit}{A fit.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{n}{How many.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
influential_documents(tbip, "Seat 01", n = 2)
\dontshow{\})}
}
