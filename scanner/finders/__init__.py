"""Other uses of the same parts: SET, Waldo and logos."""
