from adjudge.cli.main import start

raise SystemExit(start())
