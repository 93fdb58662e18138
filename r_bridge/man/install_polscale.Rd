\name{install_polscale}
\alias{install_polscale}
\alias{polscale_info}
\title{Install and check the Python side}
\description{
\code{install_polscale} installs the Python package into a virtual environment, which it makes if
need be. polscale finds the default one, "r-polscale", by itself. To use another, set
\code{RETICULATE_PYTHON} or call \code{reticulate::use_virtualenv} first.

\code{polscale_info} reports the Python, the versions and the device in use, as a data frame.
}
\usage{
install_polscale(source, envname = "r-polscale", extras = "text", ...)
polscale_info()
}
\arguments{
\item{source}{The folder of a checkout of polscale, a git URL, or a wheel.}
\item{envname}{The virtual environment's name or path.}
\item{extras}{Any of \code{"text"}, for \code{make_dfm}, and \code{"cluster"}, for Dask.}
\item{...}{Passed to \code{reticulate::virtualenv_create}.}
}
\examples{
\dontrun{
install_polscale("~/polscale")
polscale_info()
}
}
