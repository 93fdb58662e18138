% Written by tools/generate.py from the Python code. Do not edit.
\name{senate_covariates}
\alias{senate_covariates}
\title{Quinn et al.'s covariates, other than committees, for each senator of the 105th or 106th}
\description{
Quinn et al.'s covariates, other than committees, for each senator of the 105th or 106th.

\code{unemployment} is the state's rate in the Congress's first year. \code{agriculture} is the log of its
net farm income per adult, two years earlier. From Stewart and Woon, Voteview, the Bureau of
Labor Statistics and the USDA Economic Research Service.
}
\usage{
senate_covariates(congress = 106)
}
\arguments{
\item{congress}{The number of a Congress.}
}
\examples{
\dontrun{
head(senate_covariates(106))
}
}
