% Written by tools/generate.py from the Python code. Do not edit.
\name{expected_use}
\alias{expected_use}
\title{How often the leftmost author (-1), the centre (0) and the rightmost (1) would use terms}
\description{
How often the leftmost author (-1), the centre (0) and the rightmost (1) would use terms.

The count is for a document with the topics of \code{doc_id}, or else for an average one. With
\code{log_counts}, it is on the logged scale.

For: TbipFit.
}
\usage{
expected_use(fit, terms, doc_id = NULL)
}
\arguments{
\item{fit}{A fit.}
\item{terms}{One or more terms.}
\item{doc_id}{A document's id.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
expected_use(tbip, c("solar", "coal"))
\dontshow{\})}
}
