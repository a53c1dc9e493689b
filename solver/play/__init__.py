"""Playing, judging and making boards. Only these modules of the solver hold a layout."""
