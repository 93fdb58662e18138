% Written by tools/generate.py from the Python code. Do not edit.
\name{attention_with}
\alias{attention_with}
\title{Words on a topic, or on several together, beside a dated series, for each sitting period}
\description{
Words on a topic, or on several together, beside a dated series, for each sitting period.

\code{events} is a table with a \code{date}, such as roll calls or hearings. Its rows are counted, or
its column \code{value} is summed. \code{matching} keeps the rows whose description has a word
that begins so. Periods with no speech are left out, and their events with them.

For: DynamicTopicsFit.
}
\usage{
attention_with(fit, topic, events, matching = NULL, value = NULL, period = NULL)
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
head(attention_with(topics, 1, hearings))
\dontshow{\})}
}
