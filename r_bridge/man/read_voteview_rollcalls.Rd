% Written by tools/generate.py from the Python code. Do not edit.
\name{read_voteview_rollcalls}
\alias{read_voteview_rollcalls}
\title{Read Voteview's roll calls file: one row for each roll call, with its date and subject}
\description{
Read Voteview's roll calls file: one row for each roll call, with its date and subject.

\code{rollcall} joins it to the votes, and \code{description} holds all that the file says of it.
}
\usage{
read_voteview_rollcalls(path, congress = NULL, chamber = NULL)
}
\arguments{
\item{path}{A path. Readers also take the R object itself.}
\item{congress}{The number of a Congress.}
\item{chamber}{\code{"Senate"} or \code{"House"}.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
read_voteview_rollcalls(data.frame(rollnumber = 1, date = "2021-02-02"))
\dontshow{\})}
}
