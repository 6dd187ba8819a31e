"""Questions asked at the table: one action, as exact odds or as a narrated roll."""
