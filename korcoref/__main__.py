from korcoref.cli.main import main

raise SystemExit(main())
