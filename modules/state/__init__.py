"""From a link or an edit to one validated scenario and its report."""
