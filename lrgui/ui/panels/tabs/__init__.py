"""The tabs beside the canvas: `NAME_tab.py` lists the pages of one, and `NAME_*.py` are those pages."""
