# Run by test-postgres.sh: tools/test.R, with that server in place of SQLite.
socket <- Sys.getenv("BOOLSPEC_SOCKET")
stopifnot("run `make test-postgres`" = dir.exists(socket))

options(boolspec.test_database = function() {
  DBI::dbConnect(
    RPostgreSQL::PostgreSQL(),
    host = socket, user = "tester", dbname = "postgres"
  )
})
source("tools/test.R")
