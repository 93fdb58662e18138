% Written by tools/generate.py from the Python code. Do not edit.
\name{typical_documents}
\alias{typical_documents}
\title{The \code{n} documents of each topic whose wording is closest to the topic's own}
\description{
The \code{n} documents of each topic whose wording is closest to the topic's own.

\code{estimate} is the overlap of the two, from 0 to 1.

For: DynamicTopicsFit, TbipFit.
}
\usage{
typical_documents(fit, topic = NULL, n = 5)
}
\arguments{
\item{fit}{A fit.}
\item{topic}{Topics' numbers, labels or groups.}
\item{n}{How many.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
typical_documents(topics, 1)
\dontshow{\})}
}
