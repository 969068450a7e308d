"""This package sets the protocol, draws the sample and assigns it to people."""
