"""wordfit finds words that are too hard for the reader, or wrong in their sentence."""
