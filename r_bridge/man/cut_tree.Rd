% Written by tools/generate.py from the Python code. Do not edit.
\name{cut_tree}
\alias{cut_tree}
\title{Cut the tree into metatopics, as a table for \code{regroup}}
\description{
Cut the tree into metatopics, as a table for \code{regroup}.

For: DynamicTopicsFit, TbipFit.
}
\usage{
cut_tree(fit, n_groups)
}
\arguments{
\item{fit}{A fit.}
\item{n_groups}{The number of metatopics.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
cut_tree(topics, 2)
\dontshow{\})}
}
