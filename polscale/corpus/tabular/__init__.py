"""Tables as people save them: from a spreadsheet, from R or from Stata."""
