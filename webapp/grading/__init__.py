"""From students' files to reports on them. Like the checker, it needs no other package."""
