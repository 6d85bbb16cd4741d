"""The mathematics. Start with `losses.py`, then `objective.py` and `optimizers.py`."""
