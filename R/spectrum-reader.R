# A reader gives the inputs of a spectrum from the columns of a table.

new_reader <- function(conditions, columns, width) {
  single_rules(list(conditions = conditions, columns = columns, width = width))
}

# An input takes the name of a yes/no column, and else its condition's text.
reader_names <- function(reader) {
  conditions <- reader$conditions
  column <- conditions$column
  type <- reader$columns$type[column]
  plain <- tabulate(column)[column] == 1 & (
    conditions$operator == "true" |
      (type == "number" & conditions$operator == ">" &
        conditions$threshold %in% 0) |
      (lengths(reader$columns$levels)[column] == 2 &
        !reader$columns$has_missing[column] & type %in% level_types)
  )
  names <- reader$columns$name[column]
  names[!plain] <- conditions_text(conditions, reader$columns)[!plain]
  names
}
