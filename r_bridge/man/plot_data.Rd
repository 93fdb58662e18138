% Written by tools/generate.py from the Python code. Do not edit.
\name{plot_data}
\alias{plot_data}
\title{The table that \code{plot} draws, for a figure of your own}
\description{
The table that \code{plot} draws, for a figure of your own.
}
\usage{
plot_data(fit, kind = NULL, ...)
}
\arguments{
\item{fit}{A fit.}
\item{kind}{See the description.}
\item{...}{Further options, as the description says.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
head(plot_data(topics, "trend"))
\dontshow{\})}
}
