% Written by tools/generate.py from the Python code. Do not edit.
\name{rollcalls}
\alias{rollcalls}
\title{Each roll call's log odds of a yea at the centre, and their rise to the right}
\description{
Each roll call's log odds of a yea at the centre, and their rise to the right.

For: IrtFit.
}
\usage{
rollcalls(fit)
}
\arguments{
\item{fit}{A fit.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
votes <- expand.grid(author = 1:20, rollcall = 1:19)
votes$vote <- as.integer(votes$author > votes$rollcall)
head(rollcalls(fit_irt(votes, verbose = FALSE)))
\dontshow{\})}
}
