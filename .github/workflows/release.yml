name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # The widget's script is the same in every wheel, and is built on Linux.
  inputs:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: make wheel-inputs
      - uses: actions/upload-artifact@v4
        with:
          name: inputs
          path: |
            bindings/python/tokenstep/_built
            build/wheel-include

  wheels:
    needs: inputs
    strategy:
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: inputs
      # pyproject.toml has its settings, and the test that each wheel must pass.
      - run: pipx run --spec cibuildwheel==4.4.0 cibuildwheel --output-dir wheels
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.system }}
          path: wheels

  publish:
    needs: [test, wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: wheel-*
          merge-multiple: true
          path: build/wheels
      - run: make release WHEELS=build/wheels TAG="$GITHUB_REF_NAME"
      - run: make model NAME=smollm2-135m-instruct
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes release/* downloads/*.gguf
        env:
          GH_TOKEN: ${{ github.token }}
