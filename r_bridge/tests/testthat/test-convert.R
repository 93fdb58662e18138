test_that("a live dfm gives what its file gives", {
  from_path <- fit_dynamic_topics(example_path(), 6, verbose = FALSE)
  expect_identical(attention(from_path, by = "party"), attention(fit, by = "party"))
})

test_that("tables are base data frames with R's types", {
  rows <- attention(fit)
  expect_identical(class(rows), "data.frame")
  expect_identical(
    unname(vapply(rows, class, "")),
    c("Date", "integer", "character", "integer", "integer", "numeric")
  )
  expect_identical(format(unique(rows$date)), format(unique(speeches$date)))
  expect_identical(glance(fit)$orientation, c("DW-NOMINATE", NA))
  expect_identical(glance(fit)$converged, c(TRUE, TRUE))
  expect_identical(dropped(fit)$id, character())
})

test_that("every table has Python's columns", {
  python <- reticulate::import("polscale")$load_fit(save_fit(fit, tempfile()))
  tables <- list(
    tbip = c("ideal_points", "ranks", "top_terms", "doc_topics", "topic_tree", "convergence"),
    topics = c("attention", "trend", "topic_summary", "peaks", "typical_documents", "augment"),
    participation = c("tidy", "glance", "augment", "dropped")
  )
  for (part in names(tables)) {
    for (name in tables[[part]]) {
      theirs <- python[[part]][[name]]()
      ours <- match.fun(name)(fit[[part]])
      expect_identical(class(theirs), "data.frame")
      expect_identical(dimnames(ours)[[2]], names(theirs))
      expect_identical(nrow(ours), nrow(theirs))
      if (nrow(ours)) expect_true(all(vapply(theirs, is.atomic, TRUE)))
    }
  }
})

test_that("an unmatched author leaves NA in a character column", {
  expect_warning(found <- match_voteview(speeches, members[-1, ]), class = "polscale_warning")
  expect_identical(found$author[is.na(found$bioname)], members$bioname[1])
  expect_type(found$bioname, "character")
  expect_type(found$icpsr, "integer")
  expect_false(any(is.nan(found$nominate_dim1)))
})

test_that("missing covariates are missing, and a factor's first used level is the reference", {
  rows <- transform(seats,
    party = factor(party, c("None", "Right", "Left")), terms = c(NA, 2:40 %% 5L),
    new = c(TRUE, NA, 3:40 > 20), born = as.Date("1960-01-01") + c(0, 1, NA, (4:40)^2)
  )
  found <- fit_participation(fit, ~ party + terms + new + born, rows)
  expect_identical(unique(tidy(found)$term)[-1], c("partyLeft", "terms", "newTRUE", "born"))
  expect_identical(unique(glance(found)$nobs), 37L)
})

test_that("dates, named vectors and lists of fits are understood", {
  spring <- as.Date(c("2021-01-01", "2021-05-31"))
  counts <- augment(fit_participation(fit, ~1, seats, between = spring))
  expect_identical(sum(counts$count[counts$topic == "total"]), sum(speeches$date <= spring[2]))
  named <- regroup(relabel(fit$topics, c("2" = "Second")), list(Alone = 2, Pair = 3:4))
  expect_identical(topic_summary(named)$group, c(NA, "Alone", "Pair", "Pair", NA, NA))
  expect_identical(topic_summary(named)$label[2], "Second")
  expect_identical(glance(validate(list(a = fit, b = fit$tbip), members))$model, c("a", "b"))
})

test_that("a rollcall object keeps its ids and loses its President", {
  skip_if_not_installed("pscl")
  votes <- read_voteview_votes(pscl::s109)
  expect_identical(nrow(votes), sum(pscl::s109$votes[-1, ] %in% c(1, 6)))
  expect_setequal(votes$author, as.character(pscl::s109$legis.data$icpsrLegis[-1]))
})

test_that("make_dfm gives a quanteda dfm that remembers its recipe", {
  texts <- quanteda::corpus(
    c(a = "Taxes on farms", b = "Taxing schools", c = "The farms"),
    docvars = data.frame(
      date = as.Date("2001-01-01") + 0:2, side = factor(c("r", "l", NA), c("r", "l")),
      aired = as.POSIXct("2001-01-01 23:30", "Asia/Tokyo") + 0:2
    )
  )
  counts <- make_dfm(texts, form = "stem", verbose = FALSE)
  expect_identical(colSums(as.matrix(counts)), c(farm = 2, school = 1, tax = 2))
  expect_identical(quanteda::docvars(counts), quanteda::docvars(texts))
  expect_identical(dropped(trim(counts, min_doc_share = 0.5))$id, c("on", "the", "school"))
  topics <- fit_dynamic_topics(counts, 2, verbose = FALSE)
  expect_identical(predict(topics, texts)$topic, doc_topics(topics)$topic)
})
