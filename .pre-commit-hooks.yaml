- id: evloop-check
  name: evloop check
  description: Check the expected outputs in scripts, pages and Markdown against every possible order
  language: golang
  entry: evloop check --hook
  # The names of the files follow, and one may begin with a dash.
  args: ['--']
  files: '(?i)\.([cm]?[jt]s|[jt]sx|html?|mdx?|markdown|out)$'
  # A search of a folder leaves these out too.
  exclude: '(^|/)(\.|node_modules/)'
  # evloop uses every core itself.
  require_serial: true
  minimum_pre_commit_version: 3.0.0
