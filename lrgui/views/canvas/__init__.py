"""The points and the model, under the mouse."""
