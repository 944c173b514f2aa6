#!/usr/bin/env bash
# Installs a browser, Xvfb or npm if the machine lacks it. Only the tests and benchmarks need them.
set -euo pipefail
program=$1
case $program in
  WebKitWebDriver) package=webkit2gtk-driver ;;
  Xvfb) package=xvfb ;;
  *) package=$program ;;
esac

names=("$program")
[ "$program" = chromium ] && names+=(chromium-browser google-chrome "${CHROMIUM:-chromium}")
[ "$program" = firefox-esr ] && names+=(firefox)
for name in "${names[@]}"; do
  command -v "$name" >/dev/null && exit 0
done

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

if [ "$program" = chromium ] && ! grep -qsx ID=debian /etc/os-release; then
  # Ubuntu's package is only a pointer to a snap, and macOS has none.
  .venv/bin/playwright install --with-deps chromium
elif command -v apt-get >/dev/null; then
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$package" fonts-dejavu-core
elif [ "$program" != npm ]; then
  echo "$program is missing, and only apt-get can install it: the tests that need it are skipped." >&2
elif command -v brew >/dev/null; then
  brew install node
else
  echo "The tests need Node.js with npm: install it, then run this again." >&2
  exit 1
fi
