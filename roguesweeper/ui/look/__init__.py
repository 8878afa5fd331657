"""How the game looks on each kind of terminal: colours, themes, glyphs and pixel art."""
