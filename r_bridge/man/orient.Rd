% Written by tools/generate.py from the Python code. Do not edit.
\name{orient}
\alias{orient}
\title{A new analysis whose scale is turned}
\description{
A new analysis whose scale is turned. See \code{TbipFit.orient}.

For: Analysis.

A new fit in which \code{left} lies below \code{right}.

Each is one or more authors, or values of one docvar, such as "D" and "R". \code{by} names that
docvar, if the values occur in several.

For: IrtFit, TbipFit, WordfishFit, WordshoalFit.
}
\usage{
orient(fit, left, right, by = NULL)
}
\arguments{
\item{fit}{A fit.}
\item{left}{Authors, or values of a docvar, that belong on the left.}
\item{right}{Authors, or values of a docvar, that belong on the right.}
\item{by}{A docvar, or another way to divide the table.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
orient(tbip, "Left", "Right")
\dontshow{\})}
}
