# Publishes the course on GitHub Pages: English at the top, and Chinese under zh/.
# Set Settings > Pages > Source to "GitHub Actions", then run this from the Actions tab.
name: Pages

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq fonts-noto-cjk
      - run: python -m pip install ".[site]"
      - run: gomoku-lesson site gomoku-site
      - run: gomoku-lesson site gomoku-site/zh --lang zh
      - uses: actions/upload-pages-artifact@v3
        with:
          path: gomoku-site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
