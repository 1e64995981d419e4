#!/usr/bin/env bash
# Makes sure that the tests have Chromium, Firefox and WebKit: Debian's builds where they can be
# installed, and otherwise Playwright's own.
set -euo pipefail

have() { command -v "$1" >/dev/null; }

if have chromium && have firefox-esr && have WebKitWebDriver && have xvfb-run; then exit 0; fi

if grep -qsx 'ID=debian' /etc/os-release && [ "$(id -u)" = 0 ]; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -qq
  apt-get install -y -qq chromium firefox-esr webkit2gtk-driver xvfb xauth fonts-dejavu-core
elif ! node_modules/.bin/playwright-core install chromium firefox webkit; then
  echo "setup: no browsers. On Debian: sudo apt-get install chromium firefox-esr webkit2gtk-driver xvfb" >&2
  exit 1
fi
