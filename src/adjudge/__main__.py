from adjudge.cli.main import main

raise SystemExit(main())
