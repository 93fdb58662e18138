% Written by tools/generate.py from the Python code. Do not edit.
\name{read_voteview_members}
\alias{read_voteview_members}
\title{Read Voteview's members file: one row for each member, party and Congress}
\description{
Read Voteview's members file: one row for each member, party and Congress.

Presidents are left out. \code{congress} (one or several) and \code{chamber} keep part of a larger file.
}
\usage{
read_voteview_members(path, congress = NULL, chamber = NULL)
}
\arguments{
\item{path}{A path. Readers also take the R object itself.}
\item{congress}{The number of a Congress.}
\item{chamber}{\code{"Senate"} or \code{"House"}.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
seats <- unique(quanteda::docvars(read_dfm(example_path()))[1:3])
members <- data.frame(icpsr = 70001:70040, bioname = seats$speaker,
  party_code = 100, nominate_dim1 = seats$position / 3)
head(read_voteview_members(members))
\dontshow{\})}
}
