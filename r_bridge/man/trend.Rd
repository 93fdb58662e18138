% Written by tools/generate.py from the Python code. Do not edit.
\name{trend}
\alias{trend}
\title{Each topic's smoothed share of speeches with a 95\% band, for the whole calendar}
\description{
Each topic's smoothed share of speeches with a 95\% band, for the whole calendar.

For: DynamicTopicsFit.
}
\usage{
trend(fit)
}
\arguments{
\item{fit}{A fit.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
head(trend(topics))
\dontshow{\})}
}
