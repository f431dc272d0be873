#!/usr/bin/env bash
# The steps of action.yml. They write only under $RUNNER_TEMP, and leave the job's PATH and environment alone.
# macOS runs them in bash 3.2.
set -euo pipefail

checkout=$GITHUB_ACTION_PATH/../../..

fail() {
  echo "::error title=evloop::$1"
  exit 2
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# locate names the binary after its source, since a branch or a submodule has no version.
locate() {
  cd "$checkout"
  local key suffix=
  key=evloop-$RUNNER_OS-$RUNNER_ARCH-$(
    find go.mod go.sum cmd engine host* -name testdata -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | sha256
  )
  if [[ $RUNNER_OS == Windows ]]; then suffix=.exe; fi
  printf 'key=%s\nbinary=%s\n' "$key" "$RUNNER_TEMP/$key/evloop$suffix" >>"$GITHUB_OUTPUT"
}

# download_go unpacks the release that go.mod names into the folder $1/go.
download_go() {
  local platform archive
  case $RUNNER_OS in
    Linux) platform=linux-ARCH.tar.gz ;;
    macOS) platform=darwin-ARCH.tar.gz ;;
    *) platform=windows-ARCH.zip ;;
  esac
  case $RUNNER_ARCH in
    X64) platform=${platform/ARCH/amd64} ;;
    ARM64) platform=${platform/ARCH/arm64} ;;
    *) fail "evloop is not built for $RUNNER_ARCH; use an X64 or ARM64 runner" ;;
  esac
  archive=go$(awk '$1 == "go" { print $2 }' go.mod | tr -d '\r').$platform
  (
    cd "$1"
    curl --fail --silent --show-error --location --retry 3 \
      --output "$archive" --url "$GO_MIRROR/$archive" --output checksum --url "$GO_MIRROR/$archive.sha256" --fail-early ||
      fail "cannot download $archive; set go-mirror, or install that Go in an earlier step"
    [[ $(sha256 <"$archive") == "$(cut -c 1-64 checksum)" ]] || fail "$archive does not match its checksum"
    if [[ $archive == *.zip ]]; then unzip -q "$archive"; else tar -xzf "$archive"; fi
  )
}

build() {
  if [[ -x $BINARY ]]; then return; fi
  cd "$checkout"
  scratch=$(mktemp -d "$RUNNER_TEMP/evloop-build.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  # The job's settings for Go are meant for its own code, and so are its caches. Only its GOPROXY is of use here.
  unset GOROOT GOOS GOARCH GOAMD64 GOARM64 GOEXPERIMENT GO111MODULE
  export GOENV=off GOWORK=off GOTOOLCHAIN=local GOFLAGS=-modcacherw CGO_ENABLED=0
  export GOPATH=$scratch/path GOMODCACHE=$scratch/modules GOCACHE=$scratch/cache
  local go=go
  if ! go list -m >/dev/null 2>&1; then
    download_go "$scratch"
    go=$scratch/go/bin/go
  fi
  "$go" build -trimpath -buildvcs=false -ldflags '-s -w' -o "$BINARY" ./cmd/evloop
}

add_lines() {
  local line
  while IFS= read -r line; do
    line=${line%$'\r'}
    if [[ -n $line ]]; then words+=("$line"); fi
  done <<<"$1"
}

run() {
  [[ $INPUT_COMMAND == check || $INPUT_COMMAND == test ]] || fail 'command must be check or test'
  words=("$INPUT_COMMAND" --format=github)
  add_lines "$INPUT_FLAGS"
  words+=(--)
  add_lines "$INPUT_PATHS"
  # Git's bash on Windows would rewrite whatever looks like a Unix path.
  MSYS2_ARG_CONV_EXCL='*' exec "$BINARY" "${words[@]}"
}

case $1 in
  locate) locate ;;
  build) build ;;
  run) run ;;
esac
