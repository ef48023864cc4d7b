# The sparse learner's tuned constants, for its R half; src/fit/constants.h has
# the others. Measure a change on both accuracy suites (docs/benchmarks.md).
# Those of the plain laws matter most: a looser test costs small tables a point.

# The grid ---------------------------------------------------------------------

# The stretches of a column that get a knot each.
knot_count <- 24
# A short table is filled up with made-up rows to about this many, but to no
# more than so many times its own.
least_grid_rows <- 2000
most_copies <- 12
# Made-up rows together weigh as much as this many real ones, times the root of
# the number of columns: the wider a table, the less its own rows pin down.
made_up_weight <- 60
# A wider table is screened. So is one of more cells, down to so few columns.
most_columns <- 400
most_cells <- 5e7
least_columns <- 20

# The teacher ------------------------------------------------------------------

fold_count <- 5L
# The prior on the smooth part's share is worth this much information: it has a
# standard deviation of a quarter.
share_prior <- 16
# The folds may stretch the teacher by this factor. More is their luck.
most_stretch <- 1.15
# A rule, or a jump, is beyond chance if it gains this many nats more than the
# best of so many would.
chance_margin <- 5
jump_margin <- 8
# How often the teacher starts again with such rules, and with such jumps.
most_rule_turns <- 3
most_jump_turns <- 2
# A rule that is beyond chance has this many times the prior of a column.
found_prior <- 10
# A jump's knot is the roundest number that loses at most so many nats.
jump_slack <- 0.2
# Jumps are sought in so many of the best columns.
jump_columns <- 10

# The student ------------------------------------------------------------------

# More rows would tell it little more about the teacher.
most_practice_rows <- 20000
# A rule's price: see rule_price().
price_share <- 4e-4
least_price <- 0.04
least_price_share <- 1e-5
# What it costs to read each further factor of a rule, in rules.
further_cost <- 0.3
# The nats of evidence that earn no rule, and the rules for each one more.
chance_evidence <- 2.5
rules_a_nat <- 2

# The exact search -------------------------------------------------------------

# The rules that it hands on, of each order.
searched_rules <- 8
# Its work in nanoseconds: for any table, and more for each cell, at order 2 and
# above it. A thorough search may take the last.
least_search_work <- 2e6
work_a_cell <- c(1000, 100)
thorough_work <- 2e9
# A row that is confidently wrong has hardly any curvature, and would promise an
# endless gain. This share of its gradient is added to that.
damping <- 0.1

# Plain laws -------------------------------------------------------------------

# A brief law has at most so many rules, which gain so many nats each.
brief_rules <- 4
brief_gain <- 30
# It is exact if it leaves at most so many nats a rule, and complete if the
# teacher adds fewer than so many.
brief_allowance <- 1
most_added <- 0.5
# The share of a law's price at which the student's rules are pruned.
pruning_share <- 1 / 4
# The gain of a jump that a law may use.
least_law_jump <- 1.5
# A cover is sought when the teacher's loss is at most this share of its gain.
cover_noise <- 0.15
# The ridge on a law's coefficients, so that they stay finite without noise.
law_ridge <- 0.02
