test_that("the usual methods work", {
  points <- ideal_points(fit)
  expect_output(print(fit), "TBIP \\(crossfit\\): 40 authors")
  expect_output(print(summary(fit$participation)), "republican")
  expect_identical(coef(fit$tbip), stats::setNames(points$estimate, points$author))
  expect_equal(unname(confint(fit$tbip)), cbind(points$conf.low, points$conf.high))
  narrow <- confint(fit$tbip, "Seat 01", level = 0.5)
  expect_equal(diff(narrow[1, ])[[1]], 2 * stats::qnorm(0.75) * points$std.error[1])
  expect_true("total:republican" %in% names(coef(fit$participation)))
  expect_identical(format(augment(fit$tbip)$date), format(speeches$date))
  expect_gt(stats::cor(predict(fit$tbip, speeches)$estimate, points$estimate), 0.99)
  ratios <- tidy(regressions(fit)$total, exponentiate = TRUE)$estimate
  expect_equal(ratios, unname(exp(coef(regressions(fit)$total))))
  expect_identical(trend(fit), trend(fit$topics))
})

test_that("broom and modelsummary take a fit", {
  skip_if_not_installed("modelsummary")
  expect_identical(broom::tidy(fit$tbip)$term, ideal_points(fit)$author)
  shown <- modelsummary::modelsummary(regressions(fit)["total"], output = "data.frame")
  party <- subset(tidy(fit$participation), topic == "total" & term == "republican")
  expect_identical(shown$total[shown$term == "republican"][1], sprintf("%.3f", party$estimate))
})

test_that("every figure is a ggplot that draws the chart's rows", {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  kinds <- c(
    "ideal_points", "votes", "wording", "by_topic", "over_time", "attention", "trend", "tree",
    "coefficients", "convergence"
  )
  for (kind in kinds) {
    figure <- plot(fit, kind)
    expect_s3_class(figure, "ggplot")
    expect_identical(figure$data$x, plot_data(fit, kind)$x)
    expect_no_warning(print(figure))
  }
})

test_that("errors are classed conditions", {
  expect_error(fit_tbip(speeches, 2.5), "whole number", class = "polscale_error")
  expect_error(top_terms(fit), "fit\\$tbip", class = "polscale_error")
  expect_error(trend(fit$tbip), "does not apply", class = "polscale_error")
  expect_error(fit_tbip(quanteda::dfm_tfidf(speeches)), "tf-idf", class = "polscale_error")
  expect_error(polscale:::check_version("0.0"), "install_polscale", class = "polscale_setup_error")
  expect_error(regroup(fit, c(A = 1, A = 2)), "repeated", class = "polscale_error")
})

test_that("a fit survives saveRDS and knitr's cache in a new process", {
  folder <- tempfile()
  dir.create(folder)
  saveRDS(list(whole = fit, part = fit$topics), file.path(folder, "fit.rds"))
  writeLines(
    c(
      "```{r, cache = TRUE}", "cat('fitted\\n', file = 'log', append = TRUE)",
      "fish <- fit_wordfish(example_path(), verbose = FALSE)", "```", "`r nrow(ranks(fish))` ranks"
    ),
    file.path(folder, "cached.Rmd")
  )
  for (run in 1:2) {
    in_new_r(
      {
        setwd(commandArgs(TRUE))
        knitr::knit("cached.Rmd", quiet = TRUE)
        saved <- readRDS("fit.rds")
        saveRDS(list(ranks(saved$whole$tbip), trend(saved$part)), "tables.rds")
      },
      folder
    )
  }
  expect_identical(readRDS(file.path(folder, "tables.rds")), list(ranks(fit), trend(fit)))
  expect_identical(readLines(file.path(folder, "log")), "fitted")
  expect_true("40 ranks" %in% readLines(file.path(folder, "cached.md")))
})

test_that("the Python, the versions and the device are reported", {
  expect_true(all(c("executable", "polscale", "torch", "device") %in% polscale_info()$item))
})
