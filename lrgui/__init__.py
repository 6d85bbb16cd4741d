"""See and teach logistic regression."""
