#!/usr/bin/env bash
# Makes sure that the tests have Chromium, Firefox and WebKit: Debian's builds where they can be
# installed, and otherwise Playwright's own.
set -euo pipefail

packages=(chromium chromium-headless-shell firefox-esr webkit2gtk-driver xvfb xauth fonts-dejavu-core)

if hash chromium chromium-headless-shell firefox-esr WebKitWebDriver xvfb-run 2>/dev/null; then exit 0; fi

if grep -qsx 'ID=debian' /etc/os-release && [ "$(id -u)" = 0 ]; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -qq
  apt-get install -y -qq "${packages[@]}"
elif ! tests/node_modules/.bin/playwright-core install chromium firefox webkit; then
  echo "setup: no browsers. On Debian: sudo apt-get install ${packages[*]}" >&2
  exit 1
fi
