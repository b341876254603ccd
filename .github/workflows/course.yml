name: Course

# Never pull_request_target: checking a chapter runs its author's code.
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: course-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      - name: Check the course, with problems shown on their lines
        run: python -m uv run fitbook check
      - run: python -m uv run pytest --ignore tests/browser

  browser:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: python -m uv run ruff check
      - run: python -m uv run ruff format --check
      - run: python -m uv run mypy
      - run: npm install --no-package-lock
      - run: npm run lint
      - name: Install WebKit (the runner has Chrome, Firefox and geckodriver)
        run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb
      - name: Fetch Pyodide
        working-directory: ${{ runner.temp }}
        run: |
          curl -fsSL https://github.com/pyodide/pyodide/releases/download/0.27.8/pyodide-0.27.8.tar.bz2 | tar -xj
      - run: python -m uv run pytest tests/browser
        env:
          FITBOOK_AXE: ${{ github.workspace }}/node_modules/axe-core/axe.min.js
          FITBOOK_CHROMIUM: /usr/bin/google-chrome
          FITBOOK_NO_SKIPS: "1"
          FITBOOK_PYODIDE: ${{ runner.temp }}/pyodide

  build:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - id: pages
        uses: actions/configure-pages@v6
      - run: python -m pip install uv
      - run: python -m uv run fitbook build
        env:
          FITBOOK_SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # The only job that can write, and it runs none of the repository's code.
  deploy:
    needs: [check, browser, build]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
