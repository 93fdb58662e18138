% Written by tools/generate.py from the Python code. Do not edit.
\name{topic_summary}
\alias{topic_summary}
\title{Quinn et al.'s Tables 2 and 3: each topic's shares of the corpus, and \code{n} keywords}
\description{
Quinn et al.'s Tables 2 and 3: each topic's shares of the corpus, and \code{n} keywords.

For: DynamicTopicsFit, TbipFit.
}
\usage{
topic_summary(fit, n = 10)
}
\arguments{
\item{fit}{A fit.}
\item{n}{How many.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
topic_summary(topics, 4)
\dontshow{\})}
}
