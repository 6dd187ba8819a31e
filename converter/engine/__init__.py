"""Stargrunt II itself: exact odds and seeded rolls. It knows nothing of 40K."""
