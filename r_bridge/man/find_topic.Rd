% Written by tools/generate.py from the Python code. Do not edit.
\name{find_topic}
\alias{find_topic}
\title{The number of the topic that stands out for all these terms, or an error if none does}
\description{
The number of the topic that stands out for all these terms, or an error if none does.

For: DynamicTopicsFit, TbipFit.
}
\usage{
find_topic(fit, keywords)
}
\arguments{
\item{fit}{A fit.}
\item{keywords}{One or more terms.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
find_topic(topics, c("schools", "teachers"))
\dontshow{\})}
}
