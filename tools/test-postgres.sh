#!/usr/bin/env bash
# Runs the tests of as_sql() on a PostgreSQL server of its own. That lives in a
# temporary folder, and listens only on a Unix socket there.
source "$(dirname "$0")/common.sh"

find_programs() {
  printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1
}
[ -x "$(find_programs)/postgres" ] || tools/apt-install.sh postgresql
programs=$(find_programs)
Rscript tools/install-packages.R RPostgreSQL

# These would point the programs below to another server.
unset "${!PG@}"

# PostgreSQL refuses to run as root. setpriv becomes the program that it runs,
# so the server keeps the id that the shell gives.
as_owner=(env -C "$scratch")
if [ "$(id -u)" -eq 0 ]; then
  chown nobody "$scratch"
  as_owner+=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
fi

quietly "${as_owner[@]}" "$programs/initdb" --pgdata=data --username=tester \
  --auth-local=trust --auth-host=reject --encoding=UTF8 --no-locale --no-sync
# A zone other than UTC shows any time that is read in the wrong one.
"${as_owner[@]}" "$programs/postgres" -D data -k "$scratch" \
  -c listen_addresses= -c fsync=off -c timezone=Asia/Tokyo \
  -c client_min_messages=warning >"$scratch/server.log" 2>&1 &
server=$!
trap 'kill -INT $server && wait $server; rm -rf "$scratch"' EXIT

tries=0
until "$programs/pg_isready" --quiet --host="$scratch" --username=tester \
  --dbname=postgres; do
  if ((++tries > 100)); then
    cat "$scratch/server.log" >&2
    exit 1
  fi
  sleep 0.2
done

"$programs/postgres" --version
BOOLSPEC_SOCKET=$scratch Rscript tools/test-postgres.R '^sql'
