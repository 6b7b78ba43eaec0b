"""What the card pages make of a camera, photos and videos."""
