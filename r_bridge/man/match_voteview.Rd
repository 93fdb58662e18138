% Written by tools/generate.py from the Python code. Do not edit.
\name{match_voteview}
\alias{match_voteview}
\title{Find each author among Voteview's members: by id where the dfm has one, or else by name}
\description{
Find each author among Voteview's members: by id where the dfm has one, or else by name.

Names are narrowed by the dfm's state, party, chamber and dates. An author whom no member or
several members fit has NA, with the reason in \code{note} and the choices in \code{candidates}.
\code{overrides} is a table or named list from \code{author} to \code{icpsr}, where NA means no member.
}
\usage{
match_voteview(dfm, members, author = NULL, overrides = NULL)
}
\arguments{
\item{dfm}{A quanteda dfm, a corpus, a data frame of texts, or the path of any of these.}
\item{members}{Voteview's members file, as a path or a data frame.}
\item{author}{For a function that reads a dfm: a docvar's name. \code{NULL} detects it, and \code{FALSE} does without. For a table of a fit: one or more authors.}
\item{overrides}{A data frame of \code{author} and \code{icpsr}, or a vector of ids named by author.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
seats <- unique(quanteda::docvars(read_dfm(example_path()))[1:3])
members <- data.frame(icpsr = 70001:70040, bioname = seats$speaker,
  party_code = 100, nominate_dim1 = seats$position / 3)
head(match_voteview(example_path(), members))
\dontshow{\})}
}
