"""One visitor's state on the SET, Waldo and Logos pages. Each model loads on first use, and all visitors share it."""
