# The ggplot2 twins of Python's figures. Python decides what a chart holds.

utils::globalVariables(".data")

plot.polscale_fit <- function(x, kind = NULL, path = NULL, ...) {
  chart <- call_python("chart", list(fit = x, kind = kind, ...))
  data <- chart$data
  data$panel <- factor(data$panel, unique(data$panel))
  data$group <- factor(data$group, chart$groups$group)
  draw <- switch(chart$shape,
    intervals = draw_intervals,
    scatter = draw_scatter,
    lines = draw_lines,
    spikes = draw_spikes,
    words = draw_words,
    tree = draw_tree
  )
  keyed <- nrow(chart$groups) > 1 && chart$shape != "words"
  figure <- ggplot2::ggplot(data, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::theme_classic(base_size = 9) +
    ggplot2::theme(
      legend.position = if (keyed) "top" else "none",
      legend.title = ggplot2::element_blank(),
      strip.background = ggplot2::element_blank(),
      panel.spacing = ggplot2::unit(0.8, "lines")
    ) +
    ggplot2::labs(x = blank_to_null(chart$xlabel), y = blank_to_null(chart$ylabel)) +
    ggplot2::labs(caption = blank_to_null(chart$caption)) +
    draw(data, chart)
  if (!is.null(path)) {
    ggplot2::ggsave(path, figure, width = chart$width, height = chart$height, limitsize = FALSE)
  }
  structure(figure, inches = c(width = chart$width, height = chart$height))
}

blank_to_null <- function(text) if (nzchar(text)) text

few_breaks <- function(limits) c(-1, 0, 1) * signif(0.6 * max(abs(limits)), 1)

whole_breaks <- function(limits) unique(round(pretty(limits)))

facets <- function(data, chart, scales) {
  if (nlevels(data$panel) > 1 || nzchar(levels(data$panel))) {
    ggplot2::facet_wrap("panel", ncol = chart$columns, scales = scales)
  }
}

colours <- function(chart, aesthetics = "colour") {
  ggplot2::scale_colour_manual(values = chart$groups$colour, drop = FALSE, aesthetics = aesthetics)
}

markers <- function(chart) {
  filled <- c(circle = 16, triangle = 17, square = 15, diamond = 18, cross = 4, plus = 3)
  hollow <- c(circle = 1, triangle = 2, square = 0, diamond = 5, cross = 4, plus = 3)
  looks <- chart$groups
  shapes <- unname(ifelse(looks$filled, filled[looks$marker], hollow[looks$marker]))
  list(
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$group, shape = .data$group),
      size = 1.3, na.rm = TRUE
    ),
    ggplot2::scale_shape_manual(values = shapes, drop = FALSE)
  )
}

# Rows are numbered down the page, and each shows its label.
named_rows <- function(data) {
  named <- data[!is.na(data$label) & !duplicated(data$y), ]
  list(
    ggplot2::scale_y_reverse(breaks = named$y, labels = named$label, expand = c(0, 0.7)),
    ggplot2::theme(axis.line.y = ggplot2::element_blank(), axis.ticks.y = ggplot2::element_blank())
  )
}

draw_intervals <- function(data, chart) {
  if (chart$wrapped) data$y <- seq_len(nrow(data))
  list(
    if (chart$wrapped) ggplot2::aes(y = seq_along(.data$y)),
    ggplot2::geom_vline(xintercept = 0, colour = "grey50", linewidth = 0.3),
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$low, xmax = .data$high, colour = .data$group),
      linewidth = 0.35, orientation = "y", na.rm = TRUE
    ),
    markers(chart), colours(chart), named_rows(data),
    if (chart$columns > 2) ggplot2::scale_x_continuous(breaks = few_breaks),
    facets(data, chart, if (chart$wrapped) "free_y" else "free_x"),
    ggplot2::theme(panel.grid.major.y = ggplot2::element_line("grey93", 0.25)),
    if (chart$wrapped) ggplot2::theme(strip.text = ggplot2::element_blank())
  )
}

draw_scatter <- function(data, chart) {
  named <- data[!is.na(data$label), ]
  named$side <- if (nrow(named)) 0.5 - 0.58 * named$side else numeric()
  room <- if (nrow(named)) 0.4 else 0.05
  list(
    markers(chart), colours(chart), facets(data, chart, "free_y"),
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(c(0.05, room))),
    ggplot2::geom_text(ggplot2::aes(label = .data$label, hjust = .data$side), named, size = 2.2)
  )
}

draw_lines <- function(data, chart) {
  band <- ggplot2::aes(ymin = .data$low, ymax = .data$high, fill = .data$group)
  list(
    if (!is.null(data$low)) ggplot2::geom_ribbon(band, alpha = 0.18),
    ggplot2::geom_line(ggplot2::aes(colour = .data$group, linetype = .data$group), linewidth = 0.4),
    ggplot2::scale_linetype_manual(values = chart$groups$dash, drop = FALSE),
    if (is.integer(data$x)) ggplot2::scale_x_continuous(breaks = whole_breaks),
    if (max(table(data$panel, data$group)) <= 60) markers(chart),
    colours(chart, c("colour", "fill")), facets(data, chart, "free_y")
  )
}

draw_spikes <- function(data, chart) {
  marks <- chart$marks
  marks$x <- as.Date(marks$x)
  events <- marks[!is.na(marks$label), ]
  titled <- cbind(events, panel = rep(data$panel[1], nrow(events)))
  width <- min(max(60 * nlevels(data$panel) / nrow(data), 0.3), 2)
  list(
    ggplot2::geom_vline(ggplot2::aes(xintercept = .data$x), events, colour = "grey", linetype = 3),
    ggplot2::geom_linerange(ggplot2::aes(ymin = 0, ymax = .data$y), linewidth = width),
    ggplot2::geom_point(
      ggplot2::aes(y = Inf), marks[is.na(marks$label), ],
      shape = 25, colour = "#D55E00", fill = "#D55E00", size = 1.3
    ),
    ggplot2::geom_text(
      ggplot2::aes(y = Inf, label = .data$label), titled,
      angle = 90, hjust = 1.1, vjust = -0.5, size = 2.2, colour = "grey30"
    ),
    ggplot2::scale_y_continuous(
      labels = function(y) format(y, big.mark = ",", scientific = FALSE),
      expand = ggplot2::expansion(c(0, 0.15))
    ),
    ggplot2::coord_cartesian(clip = "off"), facets(data, chart, "free_y")
  )
}

draw_words <- function(data, chart) {
  heads <- data[data$y == 1, ]
  list(
    ggplot2::geom_text(ggplot2::aes(label = .data$label, colour = .data$group), size = 2.6),
    ggplot2::geom_text(ggplot2::aes(y = 0, label = .data$group), heads, size = 2.6, fontface = 2),
    ggplot2::geom_hline(yintercept = 0.5, colour = "grey50", linewidth = 0.25),
    ggplot2::scale_y_reverse(expand = c(0, 0.7)), ggplot2::xlim(-1.5, 1.5),
    colours(chart), facets(data, chart, "fixed"),
    ggplot2::guides(x = "none", y = "none")
  )
}

draw_tree <- function(data, chart) {
  list(
    ggplot2::geom_segment(ggplot2::aes(xend = .data$x_end, yend = .data$y), linewidth = 0.3),
    ggplot2::geom_segment(
      ggplot2::aes(x = .data$x_end, xend = .data$x_end, yend = .data$y_end),
      linewidth = 0.3
    ),
    named_rows(data)
  )
}
