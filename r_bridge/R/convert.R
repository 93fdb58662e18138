# Values on their way to Python and back.

to_python <- function(x) {
  if (inherits(x, "polscale_fit")) {
    handle_of(x)
  } else if (is.null(x) || is.raw(x) || inherits(x, "python.builtin.object")) {
    x
  } else if (inherits(x, "formula")) {
    paste(trimws(deparse(x, width.cutoff = 500)), collapse = " ")
  } else if (travels_whole(x)) {
    serialize(x, NULL)
  } else if (anyDuplicated(names(x))) {
    fail(sprintf(
      "The name \"%s\" is repeated. Use each name once, as in list(A = 1:2), or give a data frame.",
      names(x)[anyDuplicated(names(x))]
    ))
  } else if (is.list(x) && !inherits(x, "POSIXlt")) {
    lapply(x, to_python)
  } else {
    vector_to_python(x)
  }
}

# reticulate would lose docvars, factor levels and missing values. R's own format keeps them.
travels_whole <- function(x) {
  classes <- c("data.frame", "corpus", "tokens", "rollcall", "simple_triplet_matrix")
  isS4(x) || is.matrix(x) || inherits(x, classes) || all(c("documents", "vocab") %in% names(x))
}

vector_to_python <- function(x) {
  if (inherits(x, c("Date", "POSIXt"))) x <- stats::setNames(format(x, "%Y-%m-%d"), names(x))
  if (is.factor(x)) x <- stats::setNames(as.character(x), names(x))
  if (!is.atomic(x)) fail(sprintf("polscale cannot use a %s as an argument.", class(x)[1]))
  if (is.character(x)) x[] <- enc2utf8(x)
  items <- lapply(x, function(item) if (!is.na(item)) item)
  if (length(x) == 1 && is.null(names(x))) items[[1]] else items
}

from_python <- function(x) {
  switch(x$is,
    plain = x$value,
    list = lapply(x$items, from_python),
    table = list2DF(stats::setNames(lapply(x$columns, as_column), unlist(x$names)), x$rows),
    dfm = as_quanteda(x),
    fit = new_fit(x, x$stored)
  )
}

as_column <- function(column) {
  values <- as.vector(column$values)
  levels <- as.character(unlist(column$levels))
  switch(column$type,
    logical = as.logical(values),
    integer = as.integer(values),
    double = replace(as.double(values), is.nan(values), NA),
    character = levels[values],
    factor = factor(levels[values], unique(levels)),
    Date = as.Date(levels)[values],
    POSIXct = .POSIXct(replace(values, is.nan(values), NA), levels)
  )
}

as_quanteda <- function(x) {
  counts <- Matrix::sparseMatrix(
    i = as.vector(x$i), p = as.vector(x$p), x = as.vector(x$x), index1 = FALSE,
    dims = c(length(x$doc_ids), length(x$terms)),
    dimnames = list(make.unique(x$doc_ids), x$terms)
  )
  dfm <- quanteda::as.dfm(counts)
  docvars <- from_python(x$docvars)
  if (length(docvars)) quanteda::docvars(dfm) <- docvars
  quanteda::meta(dfm, "polscale") <- x$history
  dfm
}

fit_classes <- list(
  Analysis = "analysis", TbipFit = c("tbip", "scale"), DynamicTopicsFit = "dynamic_topics",
  WordfishFit = c("wordfish", "scale"), WordshoalFit = c("wordshoal", "scale"),
  IrtFit = c("irt", "scale"), ParticipationFit = "participation", Validation = "validation",
  TopicSearch = "search"
)

# A fit carries its saved form, because a Python object does not survive saveRDS(). An analysis
# holds that once, and lends it to a part when the part is taken out.
new_fit <- function(x, stored, part = NULL) {
  live <- new.env(parent = emptyenv())
  live$handle <- x$handle
  fields <- list(warnings = as.character(unlist(x$warnings)))
  if (x$kind == "Analysis") {
    parts <- c(tbip = "tbip", topics = "topics", participation = "participation")
    parts <- lapply(parts, function(name) {
      if (!is.null(x$parts[[name]])) new_fit(x$parts[[name]], NULL, name)
    })
    fields <- c(parts, list(members = from_python(x$members)), fields)
  }
  structure(
    fields,
    engine = list(stored = stored, part = part, live = live, text = x$text),
    class = paste0("polscale_", c(fit_classes[[x$kind]], "fit"))
  )
}

`[[.polscale_analysis` <- function(x, i, ...) {
  part <- .subset2(x, i)
  if (inherits(part, "polscale_fit")) attr(part, "engine")$stored <- attr(x, "engine")$stored
  part
}

`$.polscale_analysis` <- function(x, name) x[[name]]

handle_of <- function(fit) {
  kept <- attr(fit, "engine")
  live <- kept$live
  if (reticulate::py_is_null_xptr(live$handle)) {
    if (is.null(kept$stored)) fail("Take a model out of an analysis with `$`, as in fit$tbip.")
    live$handle <- call_python("revive", list(stored = kept$stored, part = kept$part))
  }
  live$handle
}
