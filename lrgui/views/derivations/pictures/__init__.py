"""The picture beside each derivation."""
