% Written by tools/generate.py from the Python code. Do not edit.
\name{attention}
\alias{attention}
\title{Speeches and words on each topic}
\description{
Speeches and words on each topic. \code{share} is the topic's part of the words.

\code{period} is "day", "week", "month", "quarter", "year", "congress" or "all", and defaults to
the fitted one. \code{by} is "author" or a docvar. Each period (and value of \code{by}) with any
speech has a row for every topic. \code{count="probability"} spreads each speech over the topics
that it might be on. \code{level="group"} adds up each group's topics.

For: DynamicTopicsFit.
}
\usage{
attention(fit, period = NULL, by = NULL, count = "likeliest", level = "topic")
}
\arguments{
\item{fit}{A fit.}
\item{period}{\code{"day"}, \code{"week"}, \code{"month"}, \code{"quarter"}, \code{"year"} or \code{"congress"}.}
\item{by}{A docvar, or another way to divide the table.}
\item{count}{See the description.}
\item{level}{See the description.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
head(attention(topics, "month", by = "party"))
\dontshow{\})}
}
