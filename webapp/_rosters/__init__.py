"""Reading a list of students from a teacher's file."""
