"""`python -m polscale`."""

from polscale.cli import main

main()
