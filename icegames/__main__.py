from icegames.cli import main

raise SystemExit(main())
