"""The course in a web page. session.py runs in Pyodide, and scripts/ carries what it says."""
