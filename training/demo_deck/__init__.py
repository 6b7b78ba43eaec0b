"""Draws the demo deck: nine original cards, two sample photos and a printable sheet."""
