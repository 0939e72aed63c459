- id: wordfit
  name: wordfit
  description: Find words that are too hard for the reader, or wrong in their sentence
  entry: wordfit check
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rmd|rst|tex|x?html?|txt|adoc|asciidoc|org|typ|ipynb|doc[xm])$
  # One process loads the models once.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: wordfit-commit-message
  name: wordfit (commit message)
  description: Check the words of the commit message
  entry: wordfit check
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
