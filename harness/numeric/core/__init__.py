"""One evaluation, and what every type and meaning builds on: logic, sets and quantifiers."""
