"""Made-up brands, and pictures of them, for training the logo finder."""
