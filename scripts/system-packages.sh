#!/bin/sh
# Installs the Debian packages behind the private test desktop. Without apt or root it names what
# is missing and goes on, and the tests that need them skip; in CI that is a failure.
set -eu
packages="at-spi2-core chromium dbus espeak-ng fonts-dejavu-core galculator libreoffice-gtk3
  libreoffice-writer lxterminal mousepad openbox pcmanfm pulseaudio xclip xdg-utils
  pulseaudio-utils strace x11-utils x11-xkb-utils x11-xserver-utils xdotool xvfb zenity"
# Pace opens apps and files with gio, which needs the index of what opens what.
packages="$packages desktop-file-utils libglib2.0-bin"
# PCManFM is on GTK 2, which publishes its controls through these.
packages="$packages libatk-adaptor libgail-common"
# Qt's wheel expects these of the system.
packages="$packages libegl1 libgl1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
  libxkbcommon-x11-0"
# For the MCP filesystem server. Node.js often comes from elsewhere, and Debian's would clash.
command -v npm >/dev/null || packages="$packages nodejs npm"

missing=
for package in $packages; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@" 2>/dev/null; fi; }
if command -v apt-get >/dev/null && as_root true; then
  as_root apt-get update -qq
  # shellcheck disable=SC2086
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
else
  echo "Cannot install without apt and root, so tests that need these will be skipped:$missing" >&2
  [ -z "${CI:-}" ]
fi
