# Sourced by the other scripts: goes to the top of the checkout, and installs tools on first use.
cd "$(dirname "${BASH_SOURCE[0]}")/.."

golangci_lint_version=v2.15.0
actionlint_version=v1.7.12

golangci_lint() {
  local folder=$PWD/.cache/golangci-lint-$golangci_lint_version
  [[ -x $folder/golangci-lint ]] ||
    GOBIN=$folder go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_lint_version" || return
  "$folder/golangci-lint" "$@"
}

actionlint() {
  local folder=$PWD/.cache/actionlint-$actionlint_version
  [[ -x $folder/actionlint ]] || GOBIN=$folder go install "github.com/rhysd/actionlint/cmd/actionlint@$actionlint_version" || return
  "$folder/actionlint" "$@"
}

debian_install() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo --non-interactive)
  if ! { "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install --yes -qq --no-install-recommends "$@"; }; then
    echo "What is needed could not be installed. Run: sudo apt-get install $*" >&2
    return 1
  fi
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

page_files() {
  find cmd/evloop/internal/{viewer,playground} -name node_modules -prune -o \( -name '*.css' -o -name '*.html' \) -print
}
