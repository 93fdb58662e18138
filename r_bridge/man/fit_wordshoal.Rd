% Written by tools/generate.py from the Python code. Do not edit.
\name{fit_wordshoal}
\alias{fit_wordshoal}
\title{Fit Lauderdale and Herzog's Wordshoal}
\description{
Fit Lauderdale and Herzog's Wordshoal.

\code{debate} names the docvar that says which debate a document belongs to. Debates with fewer
than three speakers are left out, and listed.
}
\usage{
fit_wordshoal(dfm, debate, author = NULL, seed = 0, verbose = TRUE)
}
\arguments{
\item{dfm}{A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.}
\item{debate}{The docvar that names each document's debate.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{seed}{The random seed.}
\item{verbose}{Whether to show progress.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
shoal <- fit_wordshoal(example_path(), "subject", verbose = FALSE)
shoal
\dontshow{\})}
}
