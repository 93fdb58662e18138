% Written by tools/generate.py from the Python code. Do not edit.
\name{regroup}
\alias{regroup}
\title{A new analysis in which those topics have these groups, each with its own regression}
\description{
A new analysis in which those topics have these groups, each with its own regression.

For: Analysis.

A new fit whose topics fall into these groups, which its tables then show.

\code{groups} is a list in topic order, a named list from each group to its topics, or a table
of \code{topic} and \code{group}, such as \code{cut_tree} gives. Topics that it leaves out have no group.

For: DynamicTopicsFit, TbipFit.
}
\usage{
regroup(fit, groups)
}
\arguments{
\item{fit}{A fit.}
\item{groups}{A named list of topics, a vector in topic order, or a data frame.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
topic_summary(regroup(topics, list(first = 1:2, second = 3:6)), 3)
\dontshow{\})}
}
