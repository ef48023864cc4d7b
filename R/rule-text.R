# Rules as R code. subset() with a rule's text selects the rows that evaluation
# marks: no negation is ever put around a comparison, so an NA in the text can
# only end as NA or be overruled, just as FALSE would be. A rule with a ramp
# is a product, and its text gives its value once NA is taken as 0.

rules_text <- function(rules) {
  parts <- rules_parts(rules)
  order <- rules$order
  before <- cumsum(order) - order
  joint <- basis_trait(rules$basis, "joint")
  text <- basis_trait(rules$basis, "empty")
  text[order > 0] <- parts[before[order > 0] + 1]
  for (place in seq_len(max(order, 1))[-1]) {
    at <- which(order >= place)
    text[at] <- paste0(text[at], joint[at], parts[before[at] + place])
  }
  text
}

# A search of several classes may list a rule twice.
rules_names <- function(rules) {
  make.unique(rules_text(rules), sep = " #")
}

# What stands between the joints, for rule after rule.
rules_parts <- function(rules) {
  conditions <- rules$conditions
  parts <- conditions_text(conditions, rules$columns)[rules$condition]
  # `*` binds more tightly than a comparison does.
  at <- which(rep(rules$basis %in% graded_bases, rules$order))
  own <- take(conditions, rules$condition[at])
  at <- at[!is_enclosed(own, rules$columns)]
  parts[at] <- sprintf("(%s)", parts[at])
  at <- which(rep(rules$basis == "product", rules$order))
  if (length(at) > 0) {
    own <- take(conditions, rules$condition[at])
    parts[at] <- factors_text(parts[at], own$p, own$operator == "true")
  }
  around <- basis_trait(rules$basis, "call")
  at <- which(nzchar(around) & (rules$order > 1 | is_tabled(rules$basis)))
  last <- cumsum(rules$order)[at]
  first <- last - rules$order[at] + 1
  parts[first] <- paste0(around[at], "(", parts[first])
  parts[last] <- paste0(parts[last], ")")
  at <- which(is_tabled(rules$basis))
  last <- cumsum(rules$order)[at]
  verdicts <- Map(verdict_text, rules$true_for[at], rules$order[at])
  parts[last] <- paste(parts[last], verdicts)
  parts
}

conditions_text <- function(conditions, columns) {
  subject <- columns_text(columns)[conditions$column]
  operator <- conditions$operator
  value <- values_text(conditions, columns)
  text <- paste(subject, operator, value)
  forms <- c(
    "true" = "%s", "false" = "!%s",
    "is.na" = "is.na(%s)", "!is.na" = "!is.na(%s)"
  )
  at <- which(operator %in% names(forms))
  text[at] <- sprintf(forms[operator[at]], subject[at])
  at <- which(operator == "ramp")
  to <- amounts_text(conditions$to[at], conditions$column[at], columns)
  text[at] <- sprintf("ramp(%s, %s, %s)", subject[at], value[at], to)
  text <- with_missing_text(text, subject, conditions, columns)
  for (i in which(operator == "linear")) {
    text[[i]] <- linear_text(subject[[i]], conditions$column[[i]], columns)
  }
  text
}

# Adds what makes the text give `if_missing` for missing values and for codes.
with_missing_text <- function(text, subject, conditions, columns) {
  codes <- misread_codes(conditions, columns)
  is_ramp <- conditions$operator == "ramp"
  at <- which(lengths(codes) > 0 & !conditions$if_missing)
  text[at] <- sprintf(
    c("(%s & %s)", "%s * (%s)")[is_ramp[at] + 1], text[at],
    codes_text(subject[at], codes[at], "%s != %s", "!%s %%in%% c(%s)")
  )
  gaps <- sprintf("is.na(%s)", subject)
  at <- which(lengths(codes) > 0)
  gaps[at] <- paste(gaps[at], "|", codes_text(subject[at], codes[at]))
  at <- which(conditions$if_missing & conditions$operator != "is.na")
  forms <- c("(%s | %s)", "pmax(%s, %s)")
  replace(text, at, sprintf(forms[is_ramp[at] + 1], text[at], gaps[at]))
}

# For each condition, the codes that would not give `if_missing` as amounts.
misread_codes <- function(conditions, columns) {
  codes <- condition_codes(conditions, columns$special)
  for (i in which(lengths(codes) > 0 & conditions$operator != "linear")) {
    threshold <- conditions$threshold[[i]]
    operator <- conditions$operator[[i]]
    answer <- if (operator == "ramp") {
      ramp(codes[[i]], threshold, conditions$to[[i]])
    } else {
      get(operator, baseenv())(codes[[i]], threshold)
    }
    codes[[i]] <- codes[[i]][answer != conditions$if_missing[[i]]]
  }
  codes
}

codes_text <- function(subject, codes, one = "%s == %s",
                       several = "%s %%in%% c(%s)") {
  listed <- vapply(codes, function(own) toString(number_text(own)), "")
  sprintf(c(one, several)[(lengths(codes) > 1) + 1], subject, listed)
}

linear_text <- function(subject, j, columns) {
  if (length(columns$special[[j]]) > 0) {
    coded <- codes_text(subject, columns$special[j])
    return(sprintf("replace(%s, %s, NA)", subject, coded))
  }
  switch(columns$type[[j]],
    number = subject,
    difftime = sprintf(
      "as.numeric(%s, units = %s)", subject, quoted(columns$unit[[j]])
    ),
    sprintf("as.numeric(%s)", subject)
  )
}

# Whether each condition's text can be a factor of a product as it stands.
is_enclosed <- function(conditions, columns) {
  conditions$operator %in% c("true", "is.na", graded_bases) |
    conditions$if_missing | lengths(misread_codes(conditions, columns)) > 0
}

columns_text <- function(columns) {
  text <- name_text(columns$name)
  for (j in which(lengths(columns$term) > 0)) {
    text[[j]] <- code_as_text(columns$term[[j]]$code)
  }
  text
}

code_as_text <- function(code) {
  # An operator would bind with the comparison that follows it.
  if (is.symbol(code[[1]]) && !is_syntactic(as.character(code[[1]]))) {
    code <- call("(", code)
  }
  # The lines of a block can't be run together.
  joint <- if ("{" %in% all.names(code)) "\n" else " "
  text <- deparse1(code, joint)
  if (identical(str2lang(text), code)) {
    return(text)
  }
  deparse1(code, joint, control = exact_deparsing)
}

is_syntactic <- function(names) {
  valid <- validEnc(names)
  valid[valid] <- make.names(names[valid]) == names[valid]
  valid
}

name_text <- function(names) {
  odd <- !is_syntactic(names)
  names[odd] <- encodeString(names[odd], quote = "`")
  names
}
