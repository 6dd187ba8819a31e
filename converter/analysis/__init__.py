"""Questions about whole forces: is the fight fair, and does it feel like 40K?"""
