"""From a folder of files to a pack's manifest and changes, with every problem on the way."""
