"""Reading the print on a Pokémon card: its name, its number and a move."""
