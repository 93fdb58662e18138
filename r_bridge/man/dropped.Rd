% Written by tools/generate.py from the Python code. Do not edit.
\name{dropped}
\alias{dropped}
\title{What each model left out, and why}
\description{
What each model left out, and why.

For: Analysis.

The documents and terms that \code{make_dfm} and \code{trim} removed, with the reasons.

For: Dfm.

Every document, term or author that the fit left out, with the reason.

For: DynamicTopicsFit, IrtFit, TbipFit, WordfishFit, WordshoalFit.

Every author, document or topic that the regressions left out, with the reason.

For: ParticipationFit.

The authors who could not be compared, and why.

For: Validation.
}
\usage{
dropped(fit)
}
\arguments{
\item{fit}{A fit.}
}
\examples{
\dontshow{if (reticulate::py_module_available("polscale")) withAutoprint(\{}
texts <- data.frame(speaker = c("A", "B"), text = c("Cut taxes now.", "Fund schools."))
dropped(make_dfm(texts, verbose = FALSE))
\dontshow{\})}
}
