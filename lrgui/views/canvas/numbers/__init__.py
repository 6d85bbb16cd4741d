"""Where rows and models fall on the canvas. There is no Qt here."""
