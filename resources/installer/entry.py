"""What a bundle's program runs."""

import sys

from lrgui.cli import main

sys.exit(main())
