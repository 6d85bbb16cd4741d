"""The first tab: the loss, the sigmoid and the logistic distribution."""
