#!/usr/bin/env bash
# Installs the last commit from its git URL into a new environment outside the checkout, and tests it.
set -euo pipefail

python=$(realpath "${1:?usage: test-install.sh PYTHON}")
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$python" -m venv environment
environment/bin/pip install --quiet "git+file://$root" pytest
environment/bin/pytest -p no:cacheprovider "$root"/tests/python/test_{engine,widget}.py
