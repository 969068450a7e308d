"""The rules of labelling clips and of adjudicating them. It has no Qt."""
