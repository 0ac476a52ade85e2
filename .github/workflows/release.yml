# Builds an archive on each system, tries it there, and for a tag drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since the binary needs its C library or a newer one.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          check-latest: true
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: runner.os == 'Windows'
        run: choco install make --no-progress
      - run: make dist

      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: test -f "dist/backstory-${GITHUB_REF_NAME#v}-extension.zip"

      - name: Install from the archive, check it, and uninstall
        run: |
          mkdir unpacked
          if [ "$RUNNER_OS" = Windows ]; then
            7z x -ounpacked dist/backstory-*-windows-*.zip
            powershell -ExecutionPolicy Bypass -File unpacked/*/install.ps1 --user-data-dir profile
          else
            tar -xzf dist/*.tar.gz -C unpacked
            sh unpacked/*/install.sh --user-data-dir profile
          fi
          rm -r unpacked
          bin/backstory doctor
          bin/backstory uninstall

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          # Every runner packs the same extension; one copy is enough.
          path: |
            dist/*
            ${{ matrix.runner != 'ubuntu-22.04' && '!dist/*-extension.zip*' || '' }}

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
