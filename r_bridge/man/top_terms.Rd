% Written by tools/generate.py from the Python code. Do not edit.
\name{top_terms}
\alias{top_terms}
\title{Each topic's \code{n} best terms, at each position that the model has}
\description{
Each topic's \code{n} best terms, at each position that the model has.

For: DynamicTopicsFit, TbipFit.
}
\usage{
top_terms(fit, n = 10)
}
\arguments{
\item{fit}{A fit.}
\item{n}{How many.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
top_terms(topics, 2)
\dontshow{\})}
}
