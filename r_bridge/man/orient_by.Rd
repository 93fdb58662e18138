% Written by tools/generate.py from the Python code. Do not edit.
\name{orient_by}
\alias{orient_by}
\title{A new fit that points the way DW-NOMINATE does, so that right is positive}
\description{
A new fit that points the way DW-NOMINATE does, so that right is positive.

\code{members} is Voteview's members file, or the table from \code{match_voteview}.

For: IrtFit, TbipFit, WordfishFit, WordshoalFit.
}
\usage{
orient_by(fit, members)
}
\arguments{
\item{fit}{A fit.}
\item{members}{Voteview's members file, as a path or a data frame.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
tbip <- fit_tbip(example_path(), 6, verbose = FALSE)
seats <- unique(quanteda::docvars(read_dfm(example_path()))[1:3])
members <- data.frame(icpsr = 70001:70040, bioname = seats$speaker,
  party_code = 100, nominate_dim1 = seats$position / 3)
orient_by(tbip, members)
\dontshow{\})}
}
