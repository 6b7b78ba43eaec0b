"""Made-up photos of cards, with exact labels."""
