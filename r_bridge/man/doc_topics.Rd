% Written by tools/generate.py from the Python code. Do not edit.
\name{doc_topics}
\alias{doc_topics}
\title{Each document's \code{n} leading topics, in the input's order}
\description{
Each document's \code{n} leading topics, in the input's order.

For: DynamicTopicsFit, TbipFit.
}
\usage{
doc_topics(fit, n = 1)
}
\arguments{
\item{fit}{A fit.}
\item{n}{How many.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
head(doc_topics(topics))
\dontshow{\})}
}
