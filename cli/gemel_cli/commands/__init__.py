"""One file for each flow's command."""
