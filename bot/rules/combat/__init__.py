"""What an attack or a save adds up to, and what damage does."""
