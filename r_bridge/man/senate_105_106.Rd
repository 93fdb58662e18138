% Written by tools/generate.py from the Python code. Do not edit.
\name{senate_105_106}
\alias{senate_105_106}
\title{Those speeches as a dfm, by one of \code{make_dfm}'s recipes}
\description{
Those speeches as a dfm, by one of \code{make_dfm}'s recipes.
}
\usage{
senate_105_106(recipe = "quinn")
}
\arguments{
\item{recipe}{See the description.}
}
\examples{
\dontrun{
fit_dynamic_topics(senate_105_106())
}
}
