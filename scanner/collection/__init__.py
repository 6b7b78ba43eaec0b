"""From scans to a list of cards: counting, editing, storing, import and export."""
