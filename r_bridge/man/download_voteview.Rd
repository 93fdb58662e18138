% Written by tools/generate.py from the Python code. Do not edit.
\name{download_voteview}
\alias{download_voteview}
\title{Download one of Voteview's files, unless it is in the cache, and return its path}
\description{
Download one of Voteview's files, unless it is in the cache, and return its path.

\code{kind} is "members", "votes" or "rollcalls"; \code{chamber} is "Senate", "House" or "both"; and
\code{congress} is a number or "all". Voteview revises its scores: \code{refresh} fetches them again.
}
\usage{
download_voteview(kind, chamber, congress, refresh = FALSE)
}
\arguments{
\item{kind}{See the description.}
\item{chamber}{\code{"Senate"} or \code{"House"}.}
\item{congress}{The number of a Congress.}
\item{refresh}{See the description.}
}
\examples{
\dontrun{
read_voteview_members(download_voteview("members", "Senate", 114))
}
}
