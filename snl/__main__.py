from snl.runner.cli import main

raise SystemExit(main())
