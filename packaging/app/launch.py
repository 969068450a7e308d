import sys

from egolink_desktop.cli import main

sys.exit(main())
