% Written by tools/generate.py from the Python code. Do not edit.
\name{senate_105_106_speeches}
\alias{senate_105_106_speeches}
\title{The texts of Senate speeches from 1997 to 2000, from the Congressional Record}
\description{
The texts of Senate speeches from 1997 to 2000, from the Congressional Record.

The download is 230 MB. John Chafee's speeches in the 106th Congress are missing.
}
\usage{
senate_105_106_speeches()
}
\examples{
\dontrun{
speeches <- senate_105_106_speeches()
}
}
