"""Samples of print, for the nets that find it and read it."""
