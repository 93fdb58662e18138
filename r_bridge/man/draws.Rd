% Written by tools/generate.py from the Python code. Do not edit.
\name{draws}
\alias{draws}
\title{\code{n} plausible sets of positions}
\description{
\code{n} plausible sets of positions. Refit a later model on each to carry the uncertainty.

For: IrtFit, TbipFit, WordfishFit, WordshoalFit.
}
\usage{
draws(fit, n = 1000, seed = 0)
}
\arguments{
\item{fit}{A fit.}
\item{n}{How many.}
\item{seed}{The random seed.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fish <- fit_wordfish(example_path(), verbose = FALSE)
head(draws(fish, 10))
\dontshow{\})}
}
