"""From each point's factor to L, ℓ and J."""
