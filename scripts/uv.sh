#!/bin/sh
# Runs uv, first putting a private copy in .tools if the machine has none. Needs no root.
set -eu
if command -v uv >/dev/null; then exec uv "$@"; fi

version=0.14.0
tools=$(cd "$(dirname "$0")/.." && pwd)/.tools
if [ ! -x "$tools/bin/uv" ]; then
  echo "Fetching uv $version" >&2
  if python3 -m pip --version >/dev/null 2>&1; then
    python3 -m pip install --quiet --upgrade --only-binary :all: --target "$tools" "uv==$version"
  elif python3 -m venv --clear "$tools" >/dev/null 2>&1; then
    "$tools/bin/pip" install --quiet --only-binary :all: "uv==$version"
  else  # Debian ships Python with neither pip nor venv
    python3 -c 'import sys, urllib.request as u
request = u.Request(sys.argv[1], headers={"User-Agent": "pace"})
sys.stdout.buffer.write(u.urlopen(request).read())' "https://astral.sh/uv/$version/install.sh" |
      UV_UNMANAGED_INSTALL="$tools/bin" sh >&2
  fi
  [ -x "$tools/bin/uv" ] || { echo "Could not fetch uv: install it or pip, then try again." >&2; exit 1; }
fi
exec "$tools/bin/uv" "$@"
