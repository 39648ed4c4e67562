"""Mining, training, export and evaluation. Checking imports nothing from here."""
