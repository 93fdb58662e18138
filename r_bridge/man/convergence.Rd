% Written by tools/generate.py from the Python code. Do not edit.
\name{convergence}
\alias{convergence}
\title{The objective after each iteration of each start}
\description{
The objective after each iteration of each start.

For: DynamicTopicsFit, IrtFit, TbipFit, WordfishFit, WordshoalFit.
}
\usage{
convergence(fit)
}
\arguments{
\item{fit}{A fit.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fish <- fit_wordfish(example_path(), verbose = FALSE)
tail(convergence(fish))
\dontshow{\})}
}
