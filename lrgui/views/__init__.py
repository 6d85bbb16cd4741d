"""One folder for the canvas and for each tab: `options` and `numbers` have no Qt, and the rest are its pictures."""
