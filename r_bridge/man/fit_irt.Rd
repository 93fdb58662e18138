% Written by tools/generate.py from the Python code. Do not edit.
\name{fit_irt}
\alias{fit_irt}
\title{Fit one-dimensional ideal points to roll-call votes}
\description{
Fit one-dimensional ideal points to roll-call votes.

\code{votes} is anything that \code{read_voteview_votes} reads. Unanimous roll calls are left out.
}
\usage{
fit_irt(votes, seed = 0, verbose = TRUE)
}
\arguments{
\item{votes}{A votes file, a data frame, or a pscl \code{rollcall} object.}
\item{seed}{The random seed.}
\item{verbose}{Whether to show progress.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
votes <- expand.grid(author = 1:20, rollcall = 1:19)
votes$vote <- as.integer(votes$author > votes$rollcall)
fit_irt(votes, verbose = FALSE)
\dontshow{\})}
}
