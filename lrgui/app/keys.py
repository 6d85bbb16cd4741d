"""The keys on each platform. They are written as Qt does, where Ctrl is a Mac's ⌘ and Meta is its Control."""

import re
import sys

# In place of those that macOS keeps for itself, or that a Mac's keyboard has only with fn.
ON_A_MAC = {
    "F11": ("Ctrl+Shift+F",),
    "Shift+F11": ("Ctrl+Meta+F",),
    "Ctrl+Tab": ("Ctrl+}", "Meta+Tab"),
    "Ctrl+Shift+Tab": ("Ctrl+{", "Meta+Shift+Tab"),
    "Del": ("Backspace", "Del"),
    "Ctrl+Shift+Del": ("Ctrl+Shift+Backspace", "Ctrl+Shift+Del"),
    "F1": ("?", "F1"),
    "F2": ("Ctrl+R", "F2"),
    "F5": ("Ctrl+Return", "F5"),
}
_SIGNS = {"Meta+": "⌃", "Alt+": "⌥", "Shift+": "⇧", "Ctrl+": "⌘"}  # in the order that a Mac writes them
_MAC_NAMES = {"Backspace": "⌫", "Enter": "Return", "PageDown": "PageDown (fn ↓)", "PageUp": "PageUp (fn ↑)"}


def on_a_mac() -> bool:
    return sys.platform == "darwin"


def keys_here(key: str) -> tuple[str, ...]:
    """The first is the one to tell people of."""
    return ON_A_MAC.get(key, (key,)) if on_a_mac() else (key,)


def key_name(key: str) -> str:
    """As this platform has it and writes it: Ctrl+E is ⌘E on a Mac."""
    key = keys_here(key)[0]
    if not on_a_mac():
        return key
    last = re.sub("|".join(map(re.escape, _SIGNS)), "", key)
    return "".join(sign for name, sign in _SIGNS.items() if name in key) + _MAC_NAMES.get(last, last)


def with_key_names(text: str) -> str:
    """Fill in each placeholder such as {key:Ctrl+E}."""
    return re.sub(r"\{key:([^{}\s]+)\}", lambda found: key_name(found[1]), text)
