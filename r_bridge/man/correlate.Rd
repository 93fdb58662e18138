% Written by tools/generate.py from the Python code. Do not edit.
\name{correlate}
\alias{correlate}
\title{The correlation of the two series of \code{attention_with}, with a 95\% interval}
\description{
The correlation of the two series of \code{attention_with}, with a 95\% interval.

For: DynamicTopicsFit.
}
\usage{
correlate(fit, topic, events, matching = NULL, value = NULL, period = NULL)
}
\arguments{
\item{fit}{A fit.}
\item{topic}{Topics' numbers, labels or groups.}
\item{events}{A data frame with a \code{date} column, or its path.}
\item{matching}{See the description.}
\item{value}{See the description.}
\item{period}{\code{"day"}, \code{"week"}, \code{"month"}, \code{"quarter"}, \code{"year"} or \code{"congress"}.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
hearings <- data.frame(date = as.Date(c("2021-02-02", "2021-02-09")))
correlate(topics, find_topic(topics, "health"), hearings)
\dontshow{\})}
}
