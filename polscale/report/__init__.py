"""What leaves polscale: figures, the report, exported tables and saved fits."""
