"""A chart is described once, then written as SVG for the screen or drawn by matplotlib for download."""
