"""BattleScribe and New Recruit files: catalogues and rosters."""
