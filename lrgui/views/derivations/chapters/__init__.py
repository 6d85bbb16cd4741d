"""The lines of every derivation. docs/mathematics.md lists their symbols. No Qt."""
