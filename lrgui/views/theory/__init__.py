"""Why the model has the form that it has."""
