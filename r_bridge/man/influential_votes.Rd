% Written by tools/generate.py from the Python code. Do not edit.
\name{influential_votes}
\alias{influential_votes}
\title{The votes that most favour an author's position over another}
\description{
The votes that most favour an author's position over another.

\code{estimate} is a log likelihood ratio. Against \code{position} 0, the centre, a high one makes
the author extreme. Against -1 or 1, the leftmost or rightmost author, it holds them back
from that end. \code{author} is one or more ICPSR ids, and defaults to everyone.

For: IrtFit.
}
\usage{
influential_votes(fit, author = NULL, n = 5)
}
\arguments{
\item{fit}{A fit.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{n}{How many.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
votes <- expand.grid(author = 1:20, rollcall = 1:19)
votes$vote <- as.integer(votes$author > votes$rollcall)
influential_votes(fit_irt(votes, verbose = FALSE), 3, n = 2)
\dontshow{\})}
}
