% Written by tools/generate.py from the Python code. Do not edit.
\name{trim}
\alias{trim}
\title{A new dfm within these limits}
\description{
A new dfm within these limits. Its \code{dropped()} lists what went.

First go the documents of authors with fewer than \code{min_docs_per_author}. Then go the terms
whose share of the remaining documents is outside the limits, or that fewer than
\code{min_authors} authors use.

For: Dfm.
}
\usage{
trim(dfm, min_doc_share = 0, max_doc_share = 1, min_authors = 1,
     min_docs_per_author = 1, author = NULL)
}
\arguments{
\item{dfm}{A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.}
\item{min_doc_share}{See the description.}
\item{max_doc_share}{See the description.}
\item{min_authors}{See the description.}
\item{min_docs_per_author}{See the description.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
trim(read_dfm(example_path()), max_doc_share = 0.3)
\dontshow{\})}
}
