% Written by tools/generate.py from the Python code. Do not edit.
\name{candidates_2020}
\alias{candidates_2020}
\title{The TBIP paper's matrix of tweets by 19 Democratic candidates for President in 2020}
\description{
The TBIP paper's matrix of tweets by 19 Democratic candidates for President in 2020.

From Vafa, Naidu and Blei (2020).
}
\usage{
candidates_2020()
}
\examples{
\dontrun{
fit_tbip(candidates_2020())
}
}
