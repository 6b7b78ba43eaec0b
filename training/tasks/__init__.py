"""A module for each model: its net, its samples and its loss."""
