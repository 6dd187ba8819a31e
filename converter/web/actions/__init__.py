"""What the page's buttons and forms do."""
