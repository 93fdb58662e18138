# Shared by the vignettes.
knitr::opts_chunk$set(
  comment = "#>", collapse = TRUE, dpi = 90, message = FALSE,
  fig.path = paste0("figures/", sub("\\.Rmd$", "", knitr::current_input()), "-")
)
options(knitr.kable.NA = "")

# The labels are model-labelled, and tied to keywords. If the topics change, this stops.
read_labels <- function(topics) {
  labels <- utils::read.csv("topic-labels.csv")
  labels$topic <- vapply(labels$keywords, polscale::find_topic, 0L, fit = topics)
  shared <- labels$topic %in% labels$topic[duplicated(labels$topic)]
  if (any(shared)) {
    stop(
      "topic-labels.csv no longer fits the topics. These labels fall on one topic: ",
      toString(labels$label[shared])
    )
  }
  labels$group <- labels$metatopic
  labels
}
