% Written by tools/generate.py from the Python code. Do not edit.
\name{fit_wordfish}
\alias{fit_wordfish}
\title{Fit Slapin and Proksch's Wordfish, with quanteda's priors}
\description{
Fit Slapin and Proksch's Wordfish, with quanteda's priors.

Each author's documents are added together. With \code{author=FALSE}, or with no author docvar,
each document is scaled. \code{dispersion="poisson"} gives quanteda's narrower errors, which assume
that words are independent; the positions are the same. \code{stop="quanteda"} reproduces quanteda's
positions, by stopping where it does, which can be far short of the optimum.
}
\usage{
fit_wordfish(dfm, author = NULL, dispersion = "quasipoisson",
             stop = "converged", seed = 0, verbose = TRUE)
}
\arguments{
\item{dfm}{A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{dispersion}{See the description.}
\item{stop}{See the description.}
\item{seed}{The random seed.}
\item{verbose}{Whether to show progress.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fish <- fit_wordfish(example_path(), verbose = FALSE)
fish
\dontshow{\})}
}
