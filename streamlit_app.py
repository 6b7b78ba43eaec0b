"""`streamlit run streamlit_app.py` starts the app."""

from scanner.ui.app import main

main()
