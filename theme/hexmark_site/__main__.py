from hexmark_site.cli import main

raise SystemExit(main())
