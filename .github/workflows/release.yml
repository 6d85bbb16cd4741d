# Builds and checks the bundles. A tag such as v1.2.0 also attaches them to a draft release.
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
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs the glibc that it was built with, so the oldest runner serves the most desktops.
        os: [ubuntu-22.04, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install Qt's libraries and a Chinese font
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb binutils fonts-wqy-microhei libegl1 libgl1 libfontconfig1 libdbus-1-3 \
            libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Install the dependencies
        if: runner.os != 'macOS'
        run: pip install ".[bundle]"
      - name: Install the dependencies, as built for macOS 13
        if: runner.os == 'macOS'
        run: |
          pip download --only-binary=:all: --platform "macosx_13_0_$(uname -m)" --dest build/wheels ".[bundle]"
          pip install --no-deps build/wheels/*.whl

      - run: python resources/installer/build.py

      - name: Install and check the archive
        if: runner.os == 'Linux'
        run: |
          tar -xf dist/*.tar.gz -C "$RUNNER_TEMP"
          "$RUNNER_TEMP/lrgui/install.sh"
          xvfb-run python resources/installer/smoke.py ~/.local/bin/lrgui
      - name: Install and check the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*-setup.exe).FullName -ArgumentList /S -Wait
          python resources/installer/smoke.py "$env:LOCALAPPDATA\Programs\lrgui\lrgui.exe"
      - name: Install and check the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/lrgui.app" ~/Applications/lrgui.app
          codesign --verify --deep ~/Applications/lrgui.app
          python resources/installer/smoke.py ~/Applications/lrgui.app/Contents/MacOS/lrgui

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist/lrgui-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: |
          sha256sum lrgui-* > SHA256SUMS.txt
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes lrgui-* SHA256SUMS.txt
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
