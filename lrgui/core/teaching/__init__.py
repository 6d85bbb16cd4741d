"""The numbers that the teaching tabs show. Fitting needs none of this."""
