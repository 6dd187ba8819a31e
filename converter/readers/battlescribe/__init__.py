"""This package reads what BattleScribe and New Recruit write: rosters and catalogues."""
