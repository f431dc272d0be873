# Sourced by the other scripts: goes to the top of the checkout, and installs tools on first use.
cd "$(dirname "${BASH_SOURCE[0]}")/.."

golangci_lint_version=v2.15.0

golangci_lint() {
  local folder=$PWD/.cache/golangci-lint-$golangci_lint_version
  [[ -x $folder/golangci-lint ]] ||
    GOBIN=$folder go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_lint_version" || return
  "$folder/golangci-lint" "$@"
}

npm_tool() {
  local installed=.ci/node_modules/.installed-lock.json
  if ! cmp -s .ci/package-lock.json $installed; then
    npm ci --prefix .ci --ignore-scripts --no-audit --no-fund && cp .ci/package-lock.json $installed || return
  fi
  ".ci/node_modules/.bin/$1" "${@:2}"
}

go_files() {
  find cmd engine host* scripts -name '*.go'
}

# Recorded cases and other test data are left as they were written.
javascript_files() {
  find cmd engine host* scripts .ci \( -name testdata -o -name node_modules \) -prune -o \
    -type f \( -name '*.js' -o -path 'scripts/record-*' -o -path scripts/check-quiz \) -print
}

viewer_files() {
  find cmd/evloop/internal/viewer -name '*.css' -o -name page.html
}
