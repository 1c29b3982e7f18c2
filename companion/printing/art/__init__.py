"""The pictures on the printed sheets, drawn in millimetres, in colour or to colour in."""
