"""One visitor's state on the SET, Waldo and Logos pages."""
