% Written by tools/generate.py from the Python code. Do not edit.
\name{load_fit}
\alias{load_fit}
\title{Open a fit that \code{save_fit} wrote, from Python or from R}
\description{
Open a fit that \code{save_fit} wrote, from Python or from R.
}
\usage{
load_fit(path)
}
\arguments{
\item{path}{A path. Readers also take the R object itself.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
fish <- fit_wordfish(example_path(), verbose = FALSE)
load_fit(save_fit(fish, tempfile(fileext = ".polscale")))
\dontshow{\})}
}
