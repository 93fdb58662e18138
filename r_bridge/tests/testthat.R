library(testthat)
library(polscale)

test_check("polscale")
