"""The passes from the syntax tree to the 40K model. Every guess is made and recorded here."""
