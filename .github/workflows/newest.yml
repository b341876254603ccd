name: Newest libraries

# An early warning: what would go stale if the pins moved today?
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - run: python -m pip install .
      - run: python -m pip install --upgrade matplotlib numpy pandas scikit-learn scipy
      - run: fitbook check

  # Material for MkDocs ends on 5 May 2027. These forks are the way off it.
  successors:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install . properdocs
      - name: Build with ProperDocs
        run: properdocs build -f mkdocs.yml
      - name: Build with ProperDocs and MaterialX
        run: |
          python -m pip uninstall --yes mkdocs-material
          python -m pip install mkdocs-materialx
          printf 'INHERIT: mkdocs.yml\ntheme: {name: materialx}\n' > materialx.yml
          properdocs build -f materialx.yml
      - name: See that a wrong number still fails the build
        run: |
          echo 'It is 3<!--= 1 + 1 -->.' > docs/wrong.md
          if properdocs build -f materialx.yml > build.log 2>&1; then exit 1; fi
          grep 'the text says 3' build.log
