class InputError(ValueError):
    """Something that the user gave can't be used. The message is one line for them, naming it and the cause."""
