% Written by tools/generate.py from the Python code. Do not edit.
\name{senate_committees}
\alias{senate_committees}
\title{Each senator's committee seats in the 105th or 106th Congress}
\description{
Each senator's committee seats in the 105th or 106th Congress. From Stewart and Woon.
}
\usage{
senate_committees(congress = 106)
}
\arguments{
\item{congress}{The number of a Congress.}
}
\examples{
\dontrun{
head(senate_committees(106))
}
}
