% Written by tools/generate.py from the Python code. Do not edit.
\name{save_fit}
\alias{save_fit}
\title{Save any fit as one file, which Python and R both open, and return its path}
\description{
Save any fit as one file, which Python and R both open, and return its path.

An earlier file of that name is replaced only once the new one is complete.
}
\usage{
save_fit(fit, path)
}
\arguments{
\item{fit}{A fit.}
\item{path}{A path. Readers also take the R object itself.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fish <- fit_wordfish(example_path(), verbose = FALSE)
save_fit(fish, tempfile(fileext = ".polscale"))
\dontshow{\})}
}
