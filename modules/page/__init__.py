"""The page as HTML. All text is escaped here, and nowhere before."""
