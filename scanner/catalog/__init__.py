"""Known cards: their facts and hashes, how they are stored, and how they are searched."""
