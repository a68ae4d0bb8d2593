"""PDFs: the kit for playing on paper, and the type and shapes that it is drawn with."""
