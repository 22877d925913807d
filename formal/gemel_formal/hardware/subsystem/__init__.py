"""All that gemel_subsystem does at its ports and its cores', and where its keys can go."""
