"""Discord only: options in, replies out."""
