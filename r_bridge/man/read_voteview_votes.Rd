% Written by tools/generate.py from the Python code. Do not edit.
\name{read_voteview_votes}
\alias{read_voteview_votes}
\title{Read roll-call votes: one row for each yea (1) or nay (0) that a member cast}
\description{
Read roll-call votes: one row for each yea (1) or nay (0) that a member cast.

\code{path} is Voteview's votes file, an .ord file, a pscl \code{rollcall} object, or a table of
\code{author}, \code{rollcall} and \code{vote}. The President's positions are left out.
}
\usage{
read_voteview_votes(path, congress = NULL, chamber = NULL)
}
\arguments{
\item{path}{A path. Readers also take the R object itself.}
\item{congress}{The number of a Congress.}
\item{chamber}{\code{"Senate"} or \code{"House"}.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
votes <- expand.grid(author = 1:20, rollcall = 1:19)
votes$vote <- as.integer(votes$author > votes$rollcall)
head(read_voteview_votes(votes))
\dontshow{\})}
}
