% Written by tools/generate.py from the Python code. Do not edit.
\name{voteview_path}
\alias{voteview_path}
\title{The path of a pinned copy of one of Voteview's files, such as "S114_members.csv"}
\description{
The path of a pinned copy of one of Voteview's files, such as "S114_members.csv".

Unlike \code{download_voteview}, it never changes, so that results can be reproduced.
}
\usage{
voteview_path(name)
}
\arguments{
\item{name}{See the description.}
}
\examples{
\dontrun{
fit_irt(voteview_path("S114_votes.csv"))
}
}
