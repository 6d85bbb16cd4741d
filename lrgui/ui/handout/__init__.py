"""Drawing a handout. This runs in a process of its own; see lessons/handout/process.py."""
