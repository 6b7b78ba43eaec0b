"""Fitting the weights of `scanner.cards.fusion`."""
