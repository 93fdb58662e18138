# Renders a vignette to Markdown: Rscript render.R FILE.Rmd
arguments <- commandArgs(trailingOnly = TRUE)
format <- rmarkdown::github_document(html_preview = FALSE, pandoc_args = "--columns=100")
rmarkdown::render(arguments[1], format, quiet = TRUE)
