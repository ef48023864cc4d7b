# Usage: Rscript tools/install-packages.R NAME...
# Installs the R packages that are missing or too old. A name is a package or
# a field of DESCRIPTION, such as Imports. Debian's binaries come first; the
# rest are built from CRAN into the first library on the path.
# A field leaves out what DESCRIPTION calls optional: the tidymodels packages,
# which Debian mostly lacks and which are slow to build. Their tests skip, and
# tools/current.sh provides them.

# The least version of each package, named by package.
requirements <- function(names) {
  description <- read.dcf("DESCRIPTION")[1, ]
  is_field <- names %in% names(description)
  listed <- unlist(strsplit(description[names[is_field]], ","))
  optional <- strsplit(description[["Config/boolspec/optional"]], ",\\s*")[[1]]
  listed <- listed[!gsub("\\s|\\(.*", "", listed) %in% optional]
  entries <- gsub("\\s", "", c(listed, names[!is_field]))
  versions <- sub("^[^(]*(\\(>=(.*)\\))?$", "\\2", entries)
  versions[versions == ""] <- "0.0"
  stats::setNames(versions, sub("\\(.*", "", entries))
}

unmet <- function(required) {
  is_met <- function(package) {
    nzchar(system.file(package = package)) &&
      utils::packageVersion(package) >= required[[package]]
  }
  Filter(Negate(is_met), names(required))
}

required <- requirements(commandArgs(trailingOnly = TRUE))

if (length(unmet(required)) > 0 && nzchar(Sys.which("apt-get"))) {
  system2("tools/apt-install.sh", paste0("r-cran-", tolower(unmet(required))))
}
if (length(unmet(required)) > 0) {
  utils::install.packages(unmet(required))
}
if (length(unmet(required)) > 0) {
  stop("Could not install ", toString(unmet(required)), call. = FALSE)
}
