# Writes the bundled example: speeches of a simulated legislature, as a quanteda dfm.
# Run from the project's root with: Rscript data-raw/simulated-legislature.R
suppressPackageStartupMessages(library(quanteda))
set.seed(1)

words <- function(text) strsplit(text, " ", fixed = TRUE)[[1]]
subject <- function(neutral, left, right) {
  list(neutral = words(neutral), left = words(left), right = words(right))
}
subjects <- list(
  health = subject(
    "health insurance hospitals doctors patients care nurses medicine clinics treatment",
    "uninsured coverage affordable universal prevention access",
    "premiums mandate choice rationing competition deductibles"
  ),
  taxes = subject(
    "tax budget revenue income economy deficit rates fiscal treasury credit",
    "loopholes wealthy fairness wages inequality corporations",
    "relief burden growth spending entrepreneurs waste"
  ),
  energy = subject(
    "energy power electricity fuel prices grid supply plants utilities oil",
    "climate solar pollution renewable emissions wind",
    "drilling pipeline coal independence regulation permits"
  ),
  immigration = subject(
    "immigration border visas migrants citizenship courts agents status entry residents",
    "refugees asylum families pathway dignity undocumented",
    "illegal enforcement amnesty fence deport smugglers"
  ),
  education = subject(
    "schools students teachers education college classrooms pupils tuition learning parents",
    "funding preschool equity grants salaries public",
    "vouchers charter local discipline standards merit"
  ),
  defence = subject(
    "defence troops military army navy allies security forces bases veterans",
    "diplomacy withdrawal treaty peace oversight humanitarian",
    "strength deterrence readiness missiles threat victory"
  )
)
procedure <- words("bill committee amendment colleagues vote chamber today country people support")

n_members <- 40
party <- rep(c("Left", "Right"), each = n_members / 2)
position <- as.vector(scale(ifelse(party == "Left", -1, 1) + rnorm(n_members, sd = 0.5)))
members <- data.frame(speaker = sprintf("Seat %02d", sample(n_members)), party, position)

calendar <- seq(as.Date("2021-01-04"), as.Date("2021-12-17"), by = "day")
sittings <- calendar[format(calendar, "%u") %in% 2:4 & format(calendar, "%m") != "08"]
date <- rep(sittings, each = 18)

# Each subject has its season.
peak <- as.numeric(min(sittings)) + 58 * (seq_along(subjects) - 0.5)
choose_subject <- function(day) {
  sample(names(subjects), 1, prob = 1 + 5 * exp(-((as.numeric(day) - peak) / 25)^2))
}
speak <- function(name, x) {
  wording <- subjects[[name]]
  rates <- c(6 / sqrt(1:10), exp(-0.6 * x) * rep(1, 6), exp(0.6 * x) * rep(1, 6), rep(1, 10))
  vocabulary <- c(wording$neutral, wording$left, wording$right, procedure)
  paste(sample(vocabulary, 20 + rpois(1, 40), replace = TRUE, prob = rates), collapse = " ")
}

speeches <- members[sample(n_members, length(date), replace = TRUE), ]
speeches$date <- date
speeches$subject <- vapply(date, choose_subject, "")
speeches$text <- mapply(speak, speeches$subject, speeches$position)
speeches$doc_id <- sprintf("speech%04d", seq_along(date))

legislature <- dfm(tokens(corpus(speeches)))
legislature@meta$system[c("directory", "system")] <- NULL # these name the user and their folder
saveRDS(legislature, "polscale/datasets/simulated-legislature.rds", compress = "xz")
