"""The background thread, its pace and the history of a run."""
