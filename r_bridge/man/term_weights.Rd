% Written by tools/generate.py from the Python code. Do not edit.
\name{term_weights}
\alias{term_weights}
\title{Each term's rise in log rate for one unit to the right, and its log rate at zero}
\description{
Each term's rise in log rate for one unit to the right, and its log rate at zero.

For: WordfishFit.

Each term's weight in a debate times the debate's loading, averaged over \code{n} uses.

For: WordshoalFit.
}
\usage{
term_weights(fit)
}
\arguments{
\item{fit}{A fit.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fish <- fit_wordfish(example_path(), verbose = FALSE)
head(term_weights(fish))
\dontshow{\})}
}
