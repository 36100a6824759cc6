"""The page as static files, with the same Python run in the browser by Pyodide."""
