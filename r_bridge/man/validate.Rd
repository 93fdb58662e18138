% Written by tools/generate.py from the Python code. Do not edit.
\name{validate}
\alias{validate}
\title{Correlate fitted positions with vote-based scores, overall and within each party}
\description{
Correlate fitted positions with vote-based scores, overall and within each party.

\code{fit} is one fit, or a list or named list of several, which are compared on the authors that
they share. \code{members} is Voteview's members file, the table from \code{match_voteview}, another
fit, or a table of \code{author} and scores. \code{against} names columns of scores, or gives a fit or a
table to use in their place. A fit that was never oriented is turned to agree with the scores.
}
\usage{
validate(fit, members, against = NULL)
}
\arguments{
\item{fit}{A fit.}
\item{members}{Voteview's members file, as a path or a data frame.}
\item{against}{Columns of scores, a fit, or a table of scores.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
seats <- unique(quanteda::docvars(read_dfm(example_path()))[1:3])
validate(tbip, data.frame(author = seats$speaker, planted = seats$position))
\dontshow{\})}
}
