"""One HTML page, and the manual's tables and plots, from the results in build/reports."""
