% Written by tools/generate.py from the Python code. Do not edit.
\name{peaks}
\alias{peaks}
\title{The \code{n} days, or other periods, with most words on each topic}
\description{
The \code{n} days, or other periods, with most words on each topic.

For: DynamicTopicsFit.
}
\usage{
peaks(fit, topic = NULL, n = 5, period = NULL)
}
\arguments{
\item{fit}{A fit.}
\item{topic}{Topics' numbers, labels or groups.}
\item{n}{How many.}
\item{period}{\code{"day"}, \code{"week"}, \code{"month"}, \code{"quarter"}, \code{"year"} or \code{"congress"}.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
peaks(topics, 1)
\dontshow{\})}
}
