"""What a student reads. Start with `textbook.py`, then `losses.py`, `penalties.py` and `optimizers.py`."""
