"""How good the model's decisions are, and how sure its weights."""
