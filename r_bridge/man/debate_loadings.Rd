% Written by tools/generate.py from the Python code. Do not edit.
\name{debate_loadings}
\alias{debate_loadings}
\title{How closely each debate's own scale follows the common one}
\description{
How closely each debate's own scale follows the common one. \code{n} counts its speakers.

Each debate's scale is turned to agree with the common one, so no loading is negative.

For: WordshoalFit.
}
\usage{
debate_loadings(fit)
}
\arguments{
\item{fit}{A fit.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
shoal <- fit_wordshoal(example_path(), "subject", verbose = FALSE)
debate_loadings(shoal)
\dontshow{\})}
}
