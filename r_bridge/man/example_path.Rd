% Written by tools/generate.py from the Python code. Do not edit.
\name{example_path}
\alias{example_path}
\title{The path of a small quanteda dfm of a simulated legislature}
\description{
The path of a small quanteda dfm of a simulated legislature.

Its docvars are \code{speaker}, \code{party}, \code{date}, and the planted \code{position} and \code{subject}.
}
\usage{
example_path()
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
example_path()
\dontshow{\})}
}
