"""The static site: what it shows, how each part is drawn, and how it is written to a folder."""
