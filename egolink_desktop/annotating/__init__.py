"""This package holds the rules of labelling clips and of adjudicating labels."""
