"""What runs inside a page's Python: on the build, in the browser and in notebooks."""
