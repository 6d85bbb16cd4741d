"""`python -m lrgui` is the `lrgui` command."""

import sys

from lrgui.cli import main

sys.exit(main())
