"""Turn Warhammer 40,000 datasheets and army lists into Stargrunt II squad cards."""
