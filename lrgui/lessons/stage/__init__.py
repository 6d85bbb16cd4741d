"""The stage: one step of a lesson, with only what it needs."""
