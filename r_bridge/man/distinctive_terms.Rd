% Written by tools/generate.py from the Python code. Do not edit.
\name{distinctive_terms}
\alias{distinctive_terms}
\title{The terms that each party, or each value of another docvar, favours within a topic}
\description{
The terms that each party, or each value of another docvar, favours within a topic.

\code{estimate} is Monroe, Colaresi and Quinn's log odds ratio against all other speakers, with
the topic's own wording as a Dirichlet prior. Terms are ranked by \code{statistic}.

For: DynamicTopicsFit, TbipFit.
}
\usage{
distinctive_terms(fit, by = "party", topic = NULL, n = 10)
}
\arguments{
\item{fit}{A fit.}
\item{by}{A docvar, or another way to divide the table.}
\item{topic}{Topics' numbers, labels or groups.}
\item{n}{How many.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
distinctive_terms(topics, "party", topic = 1, n = 3)
\dontshow{\})}
}
