% Written by tools/generate.py from the Python code. Do not edit.
\name{ranks}
\alias{ranks}
\title{Each author's rank from the left, with a 95\% interval}
\description{
Each author's rank from the left, with a 95\% interval.

For: IrtFit, TbipFit, WordfishFit, WordshoalFit.
}
\usage{
ranks(fit)
}
\arguments{
\item{fit}{A fit.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
head(ranks(tbip))
\dontshow{\})}
}
