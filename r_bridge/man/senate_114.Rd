% Written by tools/generate.py from the Python code. Do not edit.
\name{senate_114}
\alias{senate_114}
\title{The TBIP paper's matrix of 114th Senate speeches}
\description{
The TBIP paper's matrix of 114th Senate speeches.

From Vafa, Naidu and Blei (2020), with speeches from Gentzkow, Shapiro and Taddy.
}
\usage{
senate_114()
}
\examples{
\dontrun{
fit_tbip(senate_114())
}
}
