"""A student's pages during a lesson, and the drawing of figures and questions."""
