name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: false

jobs:
  test:
    # Pinned, since .ci/run needs conda and later images have none.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check the content
        run: python3 build.py check --strict
      # The tests pin the games' own figures, and must not stop a house rule from being published.
      - name: Go back to the last commit that changed the code
        run: git checkout --quiet "$(git log -1 --format=%H -- . ':!content')"
      - run: bash .ci/run

  build:
    if: github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          # The branch's tip, which has any editions that the run before this one froze.
          ref: ${{ github.ref_name }}
      - name: Stop if code has arrived since the tests ran
        run: |
          git fetch --quiet --depth=1 origin "$GITHUB_SHA"
          git diff --quiet "$GITHUB_SHA" HEAD -- . ':!content'
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Freeze the tables and build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          python3 build.py freeze
          python3 build.py --strict --pdf --base-url "$BASE_URL"
      - name: Commit new editions
        run: |
          git add content/editions
          git diff --cached --quiet && exit 0
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit --message "Freeze the edited tables"
          git pull --rebase
          git push
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
