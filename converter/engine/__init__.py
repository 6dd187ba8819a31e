"""The engine plays Stargrunt II, as exact odds or as seeded rolls. It knows nothing of 40K."""
