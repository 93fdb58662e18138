% Written by tools/generate.py from the Python code. Do not edit.
\name{topic_tree}
\alias{topic_tree}
\title{Quinn et al.'s Figure 1: the topics' complete-linkage tree, with a row for each node}
\description{
Quinn et al.'s Figure 1: the topics' complete-linkage tree, with a row for each node.

Nodes up to the number of topics are the topics. \code{position} places a node along the leaves.

For: DynamicTopicsFit, TbipFit.
}
\usage{
topic_tree(fit)
}
\arguments{
\item{fit}{A fit.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
topics <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
topic_tree(topics)
\dontshow{\})}
}
