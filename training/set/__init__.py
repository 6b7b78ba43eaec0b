"""Drawn SET cards, and made-up photos of them."""
