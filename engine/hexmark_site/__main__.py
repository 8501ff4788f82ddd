from hexmark_site.cli import program

raise SystemExit(program())
