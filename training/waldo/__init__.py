"""Labelled pages, and the many samples that are made from their few characters."""
