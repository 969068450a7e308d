"""These are the rules of labelling clips and of adjudicating labels."""
