name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # The tests install Debian's three browsers.
    container:
      image: debian:12
      options: --init --shm-size=2g
    steps:
      - run: apt-get update && apt-get install --yes bzip2 ca-certificates curl git make
      - uses: actions/checkout@v5
      - run: .ci/run
