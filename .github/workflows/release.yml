# A tag such as v0.1.0 gives a draft release with the game for each system.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # A program may need a C library as new as the one it was built on, and the runner's own is newer than many
          # players have.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "rust:1.95-bookworm" }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
      - if: ${{ !matrix.container }}
        run: rustup update stable --no-self-update && rustup target add "$TARGET"
      - run: cargo build --release --locked --package sandcastle-game --target "$TARGET"
      - name: Pack
        run: |
          name="sandcastle-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" archives
          cp -r "target/$TARGET/release/sandcastle$SUFFIX" README.md LICENSE-* docs "$name"
          if [ "$SUFFIX" = .exe ]; then 7z a "archives/$name.zip" "$name"; else tar -czf "archives/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes sandcastle-*
        env:
          GH_TOKEN: ${{ github.token }}
