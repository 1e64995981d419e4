#!/usr/bin/env bash
# Installs the last commit from its git URL outside the checkout, as a user would, and tests it.
# npm and pip each build everything again.
set -euo pipefail

python=$(realpath "${1:?usage: test-install.sh PYTHON}")
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

echo '{}' >package.json
npm install "git+file://$root"
cat >use.mts <<'END'
import "tokenstep/element";
import { load } from "tokenstep";

const token: string = (await load()).step("Once upon a tim", "greedy", {}, 0).token;
console.log(token);
export const seedOf = () => document.createElement("token-step").seed;
END
"$root/tests/node_modules/.bin/tsc" --strict --module nodenext use.mts
diff <(echo e) <(node use.mjs)
diff <(echo "Once upon a time") <(node_modules/.bin/tokenstep generate "Once upon a tim" --mode greedy --count 1)

"$python" -m venv environment
environment/bin/pip install --quiet "git+file://$root" pytest
environment/bin/pytest -p no:cacheprovider "$root"/tests/python/test_{engine,widget}.py
