"""Tables and words as a notebook's output. They set no colour, so they suit a light theme and a dark one."""

from collections.abc import Iterable
from html import escape

from lrgui.formats.tabular import Tabular


def tables_in_a_cell(tables: Iterable[Tabular]) -> str:
    return in_a_cell(
        block for table in tables for block in (heading(table.title), bare(table), *map(sentence, table.notes))
    )


def in_a_cell(blocks: Iterable[str]) -> str:
    """Without these classes, the notebook would typeset what stands between two dollar signs in a user's names."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="margin-bottom:0.6em">{"".join(blocks)}</div>'


def heading(text: str) -> str:
    """A caption would wrap to the width of its table, and some notebooks make it grey."""
    return f'<div style="margin:0.9em 0 0.3em"><b>{escape(text)}</b></div>'


def sentence(text: str) -> str:
    return f'<div style="margin:0.3em 0;max-width:50em">{escape(text)}</div>'


def bare(table: Tabular) -> str:
    return Tabular("", table.headers, table.rows).html()
