name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  release:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: taiki-e/create-gh-release-action@v1
        with:
          token: ${{ github.token }}

  programs:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux gives a program that runs on more of them.
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { system: macos-15, target: universal-apple-darwin }
          - { system: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal
          rustup default 1.95.0
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: grader
          manifest-path: grader/Cargo.toml
          target: ${{ matrix.target }}
          include: LICENSE,NOTICE
          checksum: sha256
          token: ${{ github.token }}

  # The grader builds its own image, so the published one is just what a user would have built.
  image:
    needs: release
    strategy:
      matrix:
        include:
          - { system: ubuntu-22.04, processor: amd64 }
          - { system: ubuntu-22.04-arm, processor: arm64 }
    runs-on: ${{ matrix.system }}
    permissions:
      contents: read
      packages: write
    env:
      SCRABBLE_GRADER_ENGINE: docker
      PROCESSOR: ${{ matrix.processor }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal
          rustup default 1.95.0
      - name: Build the image, and mark a class in it
        run: cargo run --locked --release -p scrabble-grader -- demo --container
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Publish it
        run: |
          name="ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME-$PROCESSOR"
          docker tag "$(docker images --quiet localhost/scrabble-grader)" "$name"
          docker push "$name"

  image-for-any-processor:
    needs: image
    runs-on: ubuntu-24.04
    permissions:
      packages: write
    steps:
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Give the two one name
        run: |
          name="ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME"
          docker buildx imagetools create --tag "$name" "$name-amd64" "$name-arm64"
