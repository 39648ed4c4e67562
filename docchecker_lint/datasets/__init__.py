"""`docchecker filter`: cleans data sets of functions and their docs."""
