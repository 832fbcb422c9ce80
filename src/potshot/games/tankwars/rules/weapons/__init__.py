"""One file for each item, or each family of sizes. `catalogue.py` lists the files, and `item_specs.py` the hooks."""
