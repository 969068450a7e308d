"""What a subject meets next and what they may do. It has no Qt, and is given its clock."""
