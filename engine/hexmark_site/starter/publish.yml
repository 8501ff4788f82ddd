name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          # The branch's tip, which has any editions that the run before this one froze.
          ref: ${{ github.ref_name }}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Hexmark
        run: python -m pip install engine/hexmark-*.whl
      - id: pages
        uses: actions/configure-pages@v6
      - name: Check, freeze and build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          hexmark freeze
          hexmark build --base-url "$BASE_URL"
      - name: Commit new editions
        run: |
          git ls-files --others -z -- ':(glob)**/editions/*.json' ':!output' |
            xargs -0 --no-run-if-empty git add --force --
          git diff --cached --quiet && exit 0
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit --message "Freeze the edited tables"
          git pull --rebase
          git push
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output
      - id: deployment
        uses: actions/deploy-pages@v5
