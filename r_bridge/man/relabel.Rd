% Written by tools/generate.py from the Python code. Do not edit.
\name{relabel}
\alias{relabel}
\title{A new analysis in which the attention model's topics have these labels}
\description{
A new analysis in which the attention model's topics have these labels.

For: Analysis.

A new fit whose tables and figures use these labels.

\code{labels} is a list in topic order, a named list from topic to label, or a table of \code{topic}
and \code{label}. Topics that it leaves out keep theirs.

For: DynamicTopicsFit, TbipFit.
}
\usage{
relabel(fit, labels)
}
\arguments{
\item{fit}{A fit.}
\item{labels}{A vector in topic order or named by topic, or a data frame.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
topic_summary(relabel(topics, c("1" = "The largest")), 3)
\dontshow{\})}
}
