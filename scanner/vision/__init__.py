"""Pictures, geometry, models and tracking. Knows nothing of cards."""
