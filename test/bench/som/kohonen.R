# Times one job in R's kohonen and prints its samples per CPU second. Run by peers.js.
library(kohonen)

words <- commandArgs(trailingOnly = TRUE)
mode <- words[1]
shape <- as.integer(words[3:6])
read <- function(name) {
  path <- file.path(words[2], name)
  matrix(readBin(path, "double", file.size(path) / 4, size = 4, endian = "little"), ncol = shape[3], byrow = TRUE)
}
data <- read("data")
weights <- read("weights")
grid <- somgrid(shape[1], shape[2], neighbourhood.fct = "gaussian")

train <- function(rows) {
  som(rows, grid, rlen = 1, alpha = c(0.5, 0.01), radius = c(shape[4], 1), init = weights,
      mode = if (mode == "batch") "batch" else "online", dist.fcts = "sumofsquares", keep.data = FALSE)
}
seconds <- function(call) sum(system.time(call)[c("user.self", "sys.self")])

if (mode == "map") {
  trained <- train(data[1:2, ])
  trained$codes[[1]][] <- weights
  cat(nrow(data) / min(replicate(3, seconds(map(trained, data)))))
} else {
  # Its set-up is left out: the table of distances between all nodes is made once, and the rest timed on two rows.
  distances <- unit.distances(grid)
  assignInNamespace("unit.distances", function(...) distances, "kohonen")
  best <- function(rows) min(replicate(2, seconds(train(rows))))
  cat(nrow(data) / (best(data) - best(data[1:2, ])))
}
